package quelea.client;

import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The superclass of the generated {@code GamesApi}. The generator puts every optional query parameter into a method's
 * signature, which would break callers that leave the parameter out. These overloads keep such callers working.
 */
public abstract class GamesApiOverloads {
  public abstract CompletableFuture<ApiResponse<Void>> withdrawArenasWithHttpInfo(
      String server, Long sequence, Map<String, String> headers) throws ApiException;

  public CompletableFuture<Void> withdrawArenas(String server) throws ApiException {
    return withdrawArenas(server, Map.of());
  }

  public CompletableFuture<Void> withdrawArenas(String server, Map<String, String> headers) throws ApiException {
    return withdrawArenasWithHttpInfo(server, headers).thenApply(ApiResponse::getData);
  }

  public CompletableFuture<ApiResponse<Void>> withdrawArenasWithHttpInfo(String server) throws ApiException {
    return withdrawArenasWithHttpInfo(server, Map.of());
  }

  public CompletableFuture<ApiResponse<Void>> withdrawArenasWithHttpInfo(String server, Map<String, String> headers)
      throws ApiException {
    return withdrawArenasWithHttpInfo(server, null, headers);
  }
}
