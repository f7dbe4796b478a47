package quelea.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import org.slf4j.Logger;

/** Keeps the stream of directives open, and resumes it where it broke off. */
final class DirectiveStream implements Runnable {
  private static final long LONGEST_PAUSE_MS = 5000;
  /** A stream that ends sooner than this was no success, and does not shorten the pauses. */
  private static final Duration STEADY = Duration.ofSeconds(2);

  private final Backoff backoff = new Backoff(LONGEST_PAUSE_MS);
  private final Service service;
  private final Runnable onOpen;
  private final Directives directives;
  private final Timing timing;
  private final Troubles troubles;
  private final Logger log;
  private String position;
  /** Null once this outage has been reported. */
  private Deadline alarm;
  private volatile InputStream body = InputStream.nullInputStream();
  private volatile Deadline silentAt = Deadline.now();
  private volatile boolean isStopped;

  DirectiveStream(
      Service service, Runnable onOpen, Directives directives, Timing timing, Troubles troubles, Logger log) {
    this.service = service;
    this.onOpen = onOpen;
    this.directives = directives;
    this.timing = timing;
    this.troubles = troubles;
    this.log = log;
    alarm = Deadline.in(timing.alarm());
  }

  @Override
  public void run() {
    while (!isStopped) {
      var retryAfter = Duration.ZERO;
      try (var opened = service.once(headers -> StreamRequest.send(service, position, headers)).get()) {
        listen(opened);
      } catch (InterruptedException stopped) {
        return;
      } catch (ExecutionException error) {
        troubles.failed("Connecting to the party service", error.getCause());
        retryAfter = Failure.of(error.getCause()).retryAfter;
      } catch (IOException | RuntimeException error) {
        if (!isStopped) troubles.failed("Listening to the party service", error);
      }
      if (alarm != null && alarm.hasPassed()) {
        alarm = null;
        var minutes = timing.alarm().toMinutes();
        troubles.failed("Staying connected", Failure.incident("the stream has been down for " + minutes + " minutes"));
      }
      backoff.begin(retryAfter).reached().join();
    }
  }

  /** A connection that a firewall has forgotten never fails by itself. */
  void cutIfSilent() {
    if (silentAt.hasPassed()) cut();
  }

  void stop() {
    isStopped = true;
    cut();
  }

  private void cut() {
    try {
      body.close();
    } catch (IOException error) {
      troubles.failed("Closing the stream", error);
    }
  }

  private void listen(InputStream opened) throws IOException {
    var steady = Deadline.in(STEADY);
    silentAt = Deadline.in(timing.silence());
    body = opened;
    log.info("Connected to the party service");
    onOpen.run();
    try {
      var reader = new EventReader(opened);
      for (var message = reader.next(); message != null && !isStopped; message = reader.next()) {
        silentAt = Deadline.in(timing.silence());
        if (message.data() != null) directives.carryOut(String.valueOf(message.type()), message.data());
        if (message.id() != null) position = message.id();
      }
    } finally {
      alarm = Deadline.in(timing.alarm());
      if (steady.hasPassed()) backoff.reset();
    }
  }
}
