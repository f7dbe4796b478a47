package quelea.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import quelea.client.model.Problem;

/** Where to start: {@code new PlayersApi(Quelea.client(url, () -> apiKey))}. */
public final class Quelea {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);
  private static final ObjectMapper JSON = ApiClient.createDefaultObjectMapper();

  private Quelea() {}

  /** A client that sends no token. All the APIs that are made from one client share its connections. */
  public static ApiClient client(String url) {
    var http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT).build();
    var client = new ApiClient() {
      @Override
      public HttpClient getHttpClient() {
        return http;
      }
    };
    client.updateBaseUri(url.replaceFirst("/+$", ""));
    return client.setReadTimeout(TIMEOUT);
  }

  /** {@code token} gives an API key or an access token. It is asked for each request, on the calling thread. */
  public static ApiClient client(String url, Supplier<String> token) {
    return client(url).setRequestInterceptor(request -> request.setHeader("Authorization", "Bearer " + token.get()));
  }

  /** The service's reason for a failed call. Empty if there was no answer, or if something else gave it. */
  public static Optional<Problem> problemOf(Throwable failure) {
    if (failure == null) return Optional.empty();
    if (!(failure instanceof ApiException answer) || answer.getResponseBody() == null) {
      return problemOf(failure.getCause());
    }
    try {
      return Optional.ofNullable(JSON.readValue(answer.getResponseBody(), Problem.class))
          .filter(problem -> problem.getCode() != null);
    } catch (JsonProcessingException notAProblem) {
      return Optional.empty();
    }
  }
}
