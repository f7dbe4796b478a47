package quelea.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import quelea.client.RunningService;

class StreamRequestTest {
  private static final String PATH = "/v1/proxies/proxy/directives";
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  @RegisterExtension
  static final RunningService service = new RunningService();

  private Service serviceAt(String url) {
    var reached = new Service(url, new Credentials.None(), new ErrorReporter(new Log().logger));
    reached.client.setReadTimeout(TIMEOUT);
    return reached;
  }

  @Test
  void a_stream_outlives_the_limit_on_its_headers() throws Exception {
    try (var stream = StreamRequest.send(serviceAt(service.url()), PATH, null, Map.of()).get()) {
      var reader = new EventReader(stream, 1024);
      var wellPast = Deadline.in(TIMEOUT.plusSeconds(1));
      while (!wellPast.hasPassed()) assertThat(reader.next()).isNotNull();
    }
  }

  @Test
  void the_request_has_no_timeout_that_a_newer_jdk_would_apply_to_its_body() {
    assertThat(StreamRequest.of(serviceAt(service.url()), PATH, null, Map.of()).timeout()).isEmpty();
  }

  @Test
  void a_request_that_gets_no_headers_is_given_up_and_its_connection_closed() throws Exception {
    try (var silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      var opening = StreamRequest.send(serviceAt("http://127.0.0.1:" + silent.getLocalPort()), PATH, null, Map.of());

      try (var socket = silent.accept()) {
        socket.setSoTimeout(20_000);
        assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8)).startsWith("GET /v1/proxies/proxy");
      }
      assertThat(opening).failsWithin(TIMEOUT).withThrowableThat().withCauseInstanceOf(TimeoutException.class);
    }
  }
}
