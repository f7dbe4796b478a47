package quelea.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import quelea.client.model.Problem;

/** The client's entry point: {@code new PlayersApi(Quelea.client(url, () -> apiKey))}. */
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

  /**
   * A client that sends a bearer token.
   *
   * @param token returns an API key or an access token. It is called for each request, on the calling thread.
   */
  public static ApiClient client(String url, Supplier<String> token) {
    return client(url).setRequestInterceptor(request -> request.setHeader("Authorization", "Bearer " + token.get()));
  }

  /**
   * Returns the problem document of a failed call. Empty if there was no response, or if the response was not a problem
   * document, such as a gateway's error page.
   */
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
