package quelea.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscribers;

/** Handles request and response bodies for the generated code. Not part of the client's API. */
public final class Bodies {
  private Bodies() {}

  /** Serialises a request body. An omitted optional body becomes empty, where Jackson would write {@code null}. */
  public static byte[] json(ObjectMapper mapper, Object body) throws JsonProcessingException {
    return body == null ? new byte[0] : mapper.writeValueAsBytes(body);
  }

  /** Buffers the whole response body before returning it, so that reading it never blocks. */
  public static BodyHandler<InputStream> whole() {
    return response -> BodySubscribers.mapping(BodySubscribers.ofByteArray(), ByteArrayInputStream::new);
  }
}
