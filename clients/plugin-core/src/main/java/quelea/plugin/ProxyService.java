package quelea.plugin;

import quelea.client.Quelea;
import quelea.client.api.PlayersApi;
import quelea.client.api.ProxiesApi;
import quelea.common.ErrorReporter;
import quelea.common.Service;

/** The service with the APIs that a proxy calls. */
final class ProxyService extends Service {
  final String proxyId;
  final PlayersApi players;
  final ProxiesApi proxies;
  /** Like {@link #proxies}, but with a longer timeout, since a roster may list thousands of players. */
  final ProxiesApi rosters;

  ProxyService(Settings settings, ErrorReporter errorReporter) {
    super(settings.url(), settings.credentials(), errorReporter);
    proxyId = ProxyId.forNewRun(settings.proxyId());
    players = new PlayersApi(client);
    proxies = new ProxiesApi(client);
    rosters = new ProxiesApi(Quelea.client(settings.url()).setReadTimeout(LONGEST_TIMEOUT));
  }
}
