package quelea.common;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.HttpResponse.ResponseInfo;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import quelea.client.ApiException;

/** Opens a stream of server-sent events. The generated APIs cannot, since they wait for the whole response body. */
final class StreamRequest {
  private StreamRequest() {}

  /**
   * Sends the request. The timeout covers opening the stream, but not reading it.
   *
   * @param position the event id to resume after, or null
   */
  static CompletableFuture<InputStream> send(
      Service service, String path, String position, Map<String, String> headers) {
    var request = of(service, path, position, headers);
    var exchange = service.client.getHttpClient().sendAsync(request, StreamRequest::streamOrRefusal);
    return exchange.copy()
        .orTimeout(service.client.getReadTimeout().toMillis(), TimeUnit.MILLISECONDS)
        .whenComplete((response, error) -> {
          if (error != null) abandon(exchange);
        })
        .thenCompose(HttpResponse::body);
  }

  /** Builds the request without a timeout: from JDK 26 on, a timeout covers the body too, and would end the stream. */
  static HttpRequest of(Service service, String path, String position, Map<String, String> headers) {
    var request = HttpRequest.newBuilder(URI.create(service.client.getBaseUri() + path))
        .header("Accept", "text/event-stream, application/problem+json");
    headers.forEach(request::header);
    if (position != null) request.header("Last-Event-ID", position);
    return request.build();
  }

  /** Cancels an attempt that timed out, and closes its stream if that opens late, so that no connection leaks. */
  private static void abandon(CompletableFuture<HttpResponse<CompletableFuture<InputStream>>> exchange) {
    exchange.cancel(true);
    exchange.thenCompose(HttpResponse::body).thenAccept(late -> {
      try {
        late.close();
      } catch (IOException error) {
        throw new UncheckedIOException(error);
      }
    });
  }

  private static BodySubscriber<CompletableFuture<InputStream>> streamOrRefusal(ResponseInfo answer) {
    if (answer.headers().firstValue("Content-Type").orElse("").startsWith("text/event-stream")) {
      return BodySubscribers.mapping(BodySubscribers.ofInputStream(), CompletableFuture::completedFuture);
    }
    return BodySubscribers.mapping(BodySubscribers.ofString(StandardCharsets.UTF_8), body ->
        CompletableFuture.failedFuture(new ApiException(answer.statusCode(), answer.headers(), body)));
  }
}
