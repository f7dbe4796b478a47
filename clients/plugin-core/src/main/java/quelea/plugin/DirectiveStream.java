package quelea.plugin;

import static quelea.client.ApiClient.urlEncode;

import org.slf4j.Logger;
import quelea.common.ErrorReporter;
import quelea.common.EventStream;

/** Listens to this proxy's stream of directives, and passes each to {@link Directives}. */
record DirectiveStream(Runnable onOpen, Directives directives) implements EventStream.Listener {
  private static final int MAX_LINE_BYTES = 1 << 20;

  EventStream on(ProxyService service, Timing timing, ErrorReporter errorReporter, Logger log) {
    var path = "/v1/proxies/" + urlEncode(service.proxyId) + "/directives";
    var options = new EventStream.Options(path, MAX_LINE_BYTES, timing.silence(), timing.alarm());
    return new EventStream(service, options, this, errorReporter, log);
  }

  @Override
  public void opened() {
    onOpen.run();
  }

  @Override
  public void received(String type, String data) {
    directives.carryOut(type, data);
  }
}
