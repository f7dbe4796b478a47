package quelea.plugin;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.slf4j.Logger;

/** What the operator has set. {@code sentryDsn} is null where Sentry is off. */
record Settings(
    String url, String proxyId, Credentials credentials, Secret sentryDsn, String sentryEnvironment, Aliases aliases) {
  private static final List<String> SERVICES_OWN = List.of("lobby-pattern", "follow-mode");

  static Settings load(Path folder, Map<String, String> environment, Logger log) throws BadSettings {
    var values = new SettingValues(SettingsFile.read(folder, log), environment);
    var settings = new Settings(
        values.url("url", Settings::isBase, "a URL such as https://quelea.example.org, with no password or query")
            .map(URI::toString)
            .orElse("http://localhost:8080"),
        values.text("proxy-id", id -> Limits.fits(id, Limits.PROXY_ID), "1 to 64 characters long")
            .orElseGet(() -> UUID.randomUUID().toString()),
        credentialsOf(values, log),
        values.url("sentry-dsn", Settings::isDsn, "a DSN such as https://key@sentry.example.org/1")
            .map(dsn -> new Secret(dsn.toString()))
            .orElse(null),
        values.text("sentry-environment").orElse("production"),
        AliasSettings.read(values));

    for (var key : SERVICES_OWN) {
      if (!values.isSet(key)) continue;
      log.warn("{} has no effect on a proxy: set {} on the service", key, SettingValues.variableOf(key));
    }
    if (Files.isDirectory(folder.resolve("lang"))) {
      log.warn("The lang folder has no effect on a proxy: give its files to the service, as QUELEA_LANG_DIR");
    }
    for (var key : values.unread()) {
      log.warn("{} sets {}, which is no setting", SettingsFile.NAME, SettingsFile.shown(key));
    }
    return settings;
  }

  private static Credentials credentialsOf(SettingValues values, Logger log) throws BadSettings {
    var apiKey = values.text("api-key", Tokens::isToken, "the key's secret alone, in visible ASCII characters");
    var tenant = values.text("tenant-id", id -> id.matches("\\w[\\w.-]*"), "a GUID or a domain");
    var tokenUrl = values.url("token-url", Settings::isPrivate, "an https URL, or an http URL on loopback")
        .or(() -> tenant.map(id -> URI.create("https://login.microsoftonline.com/" + id + "/oauth2/v2.0/token")));
    var clientId = values.text("client-id");
    var secret = values.text("client-secret").map(Secret::new);
    var scope = values.text("auth-scope");

    if (apiKey.isPresent() && secret.isPresent()) throw new BadSettings("set api-key or client-secret, not both");
    if (apiKey.isPresent()) return new Credentials.ApiKey(new Secret(apiKey.get()));
    if (tokenUrl.isEmpty()) return none("api-key, tenant-id or token-url", log);
    if (clientId.isEmpty()) return none("client-id", log);
    if (secret.isEmpty()) return none("client-secret", log);
    if (scope.isEmpty() && !values.isSet("token-url")) return none("auth-scope", log);
    return new Credentials.Client(tokenUrl.get(), clientId.get(), secret.get(), scope.orElse(null));
  }

  private static Credentials none(String missing, Logger log) {
    log.warn("Without {} the plugin sends no token, which only `quelea dev` accepts", missing);
    return new Credentials.None();
  }

  private static boolean isBase(URI url) {
    return url.getUserInfo() == null && url.getQuery() == null && url.getFragment() == null;
  }

  private static boolean isDsn(URI url) {
    return url.getUserInfo() != null && url.getUserInfo().matches("[^:].*") && url.getPath().matches(".*/[^/]+");
  }

  private static boolean isPrivate(URI url) {
    return url.getScheme().equalsIgnoreCase("https") || url.getHost().matches("(?i)localhost|127(\\.\\d+){3}|\\[::1]");
  }
}
