package quelea.client;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscribers;

/** For the generated code only. */
public final class Bodies {
  private Bodies() {}

  /** Hands over a body once all of it has come, so that reading it never waits. */
  public static BodyHandler<InputStream> whole() {
    return response -> BodySubscribers.mapping(BodySubscribers.ofByteArray(), ByteArrayInputStream::new);
  }
}
