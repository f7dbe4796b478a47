package quelea.client;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import quelea.client.model.Placement;
import quelea.client.model.PlayRequest;
import quelea.client.model.Ticket;

/**
 * Sends {@code play} with both of its answers. Use it for a request with {@code wait}: the generator knows one response
 * type for each operation, so {@code GamesApi.play} would read a ticket as a placement without a server.
 */
public final class PlayApi {
  public sealed interface Answer {}

  public record Placed(Placement placement) implements Answer {}

  public record Queued(Ticket ticket) implements Answer {}

  private final ApiClient client;
  private final ObjectMapper json;

  public PlayApi(ApiClient client) {
    this.client = client;
    json = client.getObjectMapper();
  }

  /** Fails with an {@link ApiException} for an error response, as the generated APIs do. The key may be null. */
  public CompletableFuture<Answer> play(
      UUID playerId, PlayRequest play, String idempotencyKey, Map<String, String> headers) {
    var request = HttpRequest.newBuilder(URI.create(client.getBaseUri() + "/v1/players/" + playerId + "/play"))
        .header("Content-Type", "application/json")
        .header("Accept", "application/json, application/problem+json")
        .POST(HttpRequest.BodyPublishers.ofString(json.valueToTree(play).toString()));
    if (idempotencyKey != null) request.header("Idempotency-Key", idempotencyKey);
    if (client.getReadTimeout() != null) request.timeout(client.getReadTimeout());
    headers.forEach(request::header);
    if (client.getRequestInterceptor() != null) client.getRequestInterceptor().accept(request);
    return client.getHttpClient().sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
        .thenApply(this::read);
  }

  private Answer read(HttpResponse<String> response) {
    try {
      return switch (response.statusCode()) {
        case 200 -> new Placed(json.readValue(response.body(), Placement.class));
        case 202 -> new Queued(json.readValue(response.body(), Ticket.class));
        default -> throw new CompletionException(new ApiException(
            response.statusCode(), "play failed with " + response.statusCode(), response.headers(), response.body()));
      };
    } catch (IOException malformed) {
      throw new CompletionException(new ApiException(malformed));
    }
  }
}
