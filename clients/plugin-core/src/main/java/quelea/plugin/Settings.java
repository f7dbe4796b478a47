package quelea.plugin;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.slf4j.Logger;
import quelea.common.BadSettings;
import quelea.common.Credentials;
import quelea.common.Secret;
import quelea.common.ServiceSettings;
import quelea.common.SettingValues;

/** The proxy plugin's settings. {@code sentryDsn} is null if Sentry is disabled. */
record Settings(
    String url, String proxyId, Credentials credentials, Secret sentryDsn, String sentryEnvironment, Aliases aliases) {
  private static final List<String> SERVICES_OWN = List.of("lobby-pattern", "follow-mode");

  static Settings load(Path folder, Map<String, String> environment, Logger log) throws BadSettings {
    var values = SettingValues.read(folder, Settings.class, environment, log);
    var settings = new Settings(
        ServiceSettings.url(values),
        values.text("proxy-id", id -> Limits.fits(id, Limits.PROXY_ID), "1 to 64 characters long")
            .orElseGet(() -> UUID.randomUUID().toString()),
        ServiceSettings.credentials(values, log),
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
    values.warnOfUnread(log);
    return settings;
  }

  private static boolean isDsn(URI url) {
    return url.getUserInfo() != null && url.getUserInfo().matches("[^:].*") && url.getPath().matches(".*/[^/]+");
  }
}
