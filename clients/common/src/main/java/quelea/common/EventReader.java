package quelea.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Reads server-sent events as the service writes them, with the data on one line. Libraries such as OkHttp drop
 * messages without data, but the service uses such messages to send an idle proxy its latest event id.
 */
final class EventReader {
  /** Any field may be null. In a keep-alive, all three may be. */
  record Message(String id, String type, String data) {}

  private final InputStream in;
  private final int maxLineBytes;

  EventReader(InputStream in, int maxLineBytes) {
    this.in = new BufferedInputStream(in);
    this.maxLineBytes = maxLineBytes;
  }

  /** Returns null at the end of the stream. A truncated message is dropped, so its id is never used for resuming. */
  Message next() throws IOException {
    String id = null;
    String type = null;
    String data = null;
    for (var line = nextLine(); line != null; line = nextLine()) {
      if (line.isEmpty()) return new Message(id, type, data);
      if (line.startsWith("id: ")) id = line.substring("id: ".length());
      if (line.startsWith("event: ")) type = line.substring("event: ".length());
      if (line.startsWith("data: ")) data = line.substring("data: ".length());
    }
    return null;
  }

  private String nextLine() throws IOException {
    var line = new ByteArrayOutputStream();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) return null;
      if (line.size() == maxLineBytes) throw Failure.incident("a line of the stream has no end");
      line.write(next);
    }
    return line.toString(UTF_8);
  }
}
