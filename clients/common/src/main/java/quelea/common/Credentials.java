package quelea.common;

import java.net.URI;

/** How the plugin authenticates to the service. */
public sealed interface Credentials {
  record None() implements Credentials {}

  record ApiKey(Secret key) implements Credentials {}

  /** OAuth's client credentials. {@code scope} and {@code audience} may be null. */
  record Client(URI tokenUrl, String id, Secret secret, String scope, String audience) implements Credentials {}
}
