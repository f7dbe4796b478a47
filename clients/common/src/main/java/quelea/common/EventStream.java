package quelea.common;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import org.slf4j.Logger;

/** Keeps a stream of server-sent events open. After a disconnect, it reconnects and resumes from the last event id. */
public final class EventStream implements Runnable {
  private static final long LONGEST_PAUSE_MS = 5000;
  /** A connection that ends sooner than this counts as failed, and does not reset the backoff. */
  private static final Duration STEADY = Duration.ofSeconds(2);

  /**
   * @param silence how long the stream may deliver nothing, not even a keep-alive, before it counts as lost
   * @param alarm how long the stream may be down before an incident is reported
   */
  public record Options(String path, int maxLineBytes, Duration silence, Duration alarm) {}

  /** Called on the stream's thread. If a method throws, the stream reconnects. */
  public interface Listener {
    void opened();

    void received(String type, String data) throws IOException;

    default void ended() {}
  }

  private final Backoff backoff = new Backoff(LONGEST_PAUSE_MS);
  private final Service service;
  private final Options options;
  private final Listener listener;
  private final ErrorReporter errorReporter;
  private final Logger log;
  private String position;
  /** When to report the current outage as an incident. Null once it has been reported. */
  private Deadline alarm;
  private volatile InputStream body = InputStream.nullInputStream();
  private volatile Deadline silentAt = Deadline.now();
  private volatile boolean isStopped;

  public EventStream(Service service, Options options, Listener listener, ErrorReporter errorReporter, Logger log) {
    this.service = service;
    this.options = options;
    this.listener = listener;
    this.errorReporter = errorReporter;
    this.log = log;
    alarm = Deadline.in(options.alarm());
  }

  @Override
  public void run() {
    while (!isStopped) {
      var retryAfter = Duration.ZERO;
      try (var opened = service.once(headers -> StreamRequest.send(service, options.path(), position, headers)).get()) {
        listen(opened);
      } catch (InterruptedException stopped) {
        return;
      } catch (ExecutionException error) {
        errorReporter.failed("Connecting to the party service", error.getCause());
        retryAfter = Failure.of(error.getCause()).retryAfter;
      } catch (IOException | RuntimeException error) {
        if (!isStopped) errorReporter.failed("Listening to the party service", error);
      }
      if (alarm != null && alarm.hasPassed()) {
        alarm = null;
        var minutes = options.alarm().toMinutes();
        var outage = Failure.incident("the stream has been down for " + minutes + " minutes");
        errorReporter.failed("Staying connected", outage);
      }
      backoff.begin(retryAfter).reached().join();
    }
  }

  /**
   * Closes the connection if it has been silent for too long. If a firewall has dropped it, no read would ever fail.
   */
  public void cutIfSilent() {
    if (silentAt.hasPassed()) cut();
  }

  public void stop() {
    isStopped = true;
    cut();
  }

  private void cut() {
    try {
      body.close();
    } catch (IOException error) {
      errorReporter.failed("Closing the stream", error);
    }
  }

  private void listen(InputStream opened) throws IOException {
    var steady = Deadline.in(STEADY);
    silentAt = Deadline.in(options.silence());
    body = opened;
    log.info("Connected to the party service");
    listener.opened();
    try {
      var reader = new EventReader(opened, options.maxLineBytes());
      for (var message = reader.next(); message != null && !isStopped; message = reader.next()) {
        silentAt = Deadline.in(options.silence());
        if (message.data() != null) listener.received(String.valueOf(message.type()), message.data());
        if (message.id() != null) position = message.id();
      }
    } finally {
      listener.ended();
      alarm = Deadline.in(options.alarm());
      if (steady.hasPassed()) backoff.reset();
    }
  }
}
