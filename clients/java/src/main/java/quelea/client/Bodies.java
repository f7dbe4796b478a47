package quelea.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscribers;

/** For the generated code only. */
public final class Bodies {
  private Bodies() {}

  /** An optional body that is left out is no body, where Jackson would write {@code null}. */
  public static byte[] json(ObjectMapper mapper, Object body) throws JsonProcessingException {
    return body == null ? new byte[0] : mapper.writeValueAsBytes(body);
  }

  /** Hands over a body once all of it has come, so that reading it never waits. */
  public static BodyHandler<InputStream> whole() {
    return response -> BodySubscribers.mapping(BodySubscribers.ofByteArray(), ByteArrayInputStream::new);
  }
}
