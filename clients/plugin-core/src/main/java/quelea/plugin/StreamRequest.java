package quelea.plugin;

import static quelea.client.ApiClient.urlEncode;

import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.HttpResponse.ResponseInfo;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import quelea.client.ApiException;

/** Opens the stream of directives. The generated {@code streamDirectives} would wait for its end. */
final class StreamRequest {
  private StreamRequest() {}

  /** {@code position} is where to resume, or null. */
  static CompletableFuture<InputStream> send(Service service, String position, Map<String, String> headers) {
    var url = service.client.getBaseUri() + "/v1/proxies/" + urlEncode(service.proxyId) + "/directives";
    var request = HttpRequest.newBuilder(URI.create(url))
        .header("Accept", "text/event-stream, application/problem+json")
        .timeout(service.client.getReadTimeout());
    headers.forEach(request::header);
    if (position != null) request.header("Last-Event-ID", position);
    return service.client.getHttpClient()
        .sendAsync(request.build(), StreamRequest::streamOrRefusal)
        .thenCompose(response -> response.body());
  }

  private static BodySubscriber<CompletableFuture<InputStream>> streamOrRefusal(ResponseInfo answer) {
    if (answer.headers().firstValue("Content-Type").orElse("").startsWith("text/event-stream")) {
      return BodySubscribers.mapping(BodySubscribers.ofInputStream(), CompletableFuture::completedFuture);
    }
    return BodySubscribers.mapping(BodySubscribers.ofString(StandardCharsets.UTF_8), body ->
        CompletableFuture.failedFuture(new ApiException(answer.statusCode(), answer.headers(), body)));
  }
}
