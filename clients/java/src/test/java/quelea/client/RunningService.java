package quelea.client;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The built service, as {@code quelea dev} with a store of its own, for the tests of one class. */
public final class RunningService implements BeforeAllCallback, AfterAllCallback {
  private static final Pattern ADDRESS = Pattern.compile("listening on (http://127\\.0\\.0\\.1:\\d+),");

  private Process process;
  private String url;

  public String url() {
    return url;
  }

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    var log = Path.of("target", context.getRequiredTestClass().getSimpleName() + ".service.log");
    var main = Path.of(System.getProperty("quelea.root"), "dist", "main.js");
    var command = new ProcessBuilder("node", main.toString(), "dev");
    command.environment().keySet().removeIf(name -> name.matches("QUELEA_.*|REDIS_URI|LOG_.*"));
    command.environment().put("PORT", "0");
    command.environment().put("QUELEA_SSE_KEEPALIVE", "200ms");
    command.environment().put("QUELEA_RECONNECT_GRACE", "0s");
    process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();

    url = await()
        .atMost(Duration.ofMinutes(1))
        .failFast("The service has exited (has `npm ci` built it?). See " + log, () -> !process.isAlive())
        .until(() -> ADDRESS.matcher(Files.readString(log)), address -> address.find())
        .group(1);
  }

  @Override
  public void afterAll(ExtensionContext context) throws InterruptedException {
    if (process != null) process.destroyForcibly().waitFor();
  }
}
