package quelea.common;

import java.net.URI;
import org.slf4j.Logger;

/** Reads the settings that every plugin has: the service's URL and the credentials. */
public final class ServiceSettings {
  private ServiceSettings() {}

  public static String url(SettingValues values) throws BadSettings {
    return values
        .url("url", ServiceSettings::isBase, "a URL such as https://quelea.example.org, with no password or query")
        .map(URI::toString)
        .orElse("http://localhost:8080");
  }

  public static Credentials credentials(SettingValues values, Logger log) throws BadSettings {
    var apiKey = values.text("api-key", Tokens::isToken, "the key's secret alone, in visible ASCII characters");
    var tenant = values.text("tenant-id", id -> id.matches("\\w[\\w.-]*"), "a GUID or a domain");
    var tokenUrl = values.url("token-url", ServiceSettings::isPrivate, "an https URL, or an http URL on loopback")
        .or(() -> tenant.map(id -> URI.create("https://login.microsoftonline.com/" + id + "/oauth2/v2.0/token")));
    var clientId = values.text("client-id");
    var secret = values.text("client-secret").map(Secret::new);
    var scope = values.text("auth-scope").orElse(null);
    var audience = values.text("audience").orElse(null);

    if (apiKey.isPresent() && secret.isPresent()) throw new BadSettings("set api-key or client-secret, not both");
    if (apiKey.isPresent()) return new Credentials.ApiKey(new Secret(apiKey.get()));
    if (tokenUrl.isEmpty()) return none("api-key, tenant-id or token-url", log);
    if (clientId.isEmpty()) return none("client-id", log);
    if (secret.isEmpty()) return none("client-secret", log);
    if (scope == null && !values.isSet("token-url")) log.warn("Without auth-scope, Entra will refuse to give a token");
    return new Credentials.Client(tokenUrl.get(), clientId.get(), secret.get(), scope, audience);
  }

  private static Credentials none(String missing, Logger log) {
    log.warn("Without {} the plugin sends no token, which only `quelea dev` accepts", missing);
    return new Credentials.None();
  }

  private static boolean isBase(URI url) {
    return url.getUserInfo() == null && url.getQuery() == null && url.getFragment() == null;
  }

  private static boolean isPrivate(URI url) {
    return url.getScheme().equalsIgnoreCase("https") || url.getHost().matches("(?i)localhost|127(\\.\\d+){3}|\\[::1]");
  }
}
