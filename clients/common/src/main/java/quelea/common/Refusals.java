package quelea.common;

import java.util.Set;

/**
 * Tells a refusal by the party rules from any other error response. It lists what is not a refusal: the rules gain
 * codes over time, and a deployed jar must recognise a refusal that a newer service has added.
 */
final class Refusals {
  /** Bad credentials, method, body size or media type. The rules use none of these statuses. */
  private static final Set<Integer> NON_REFUSAL_STATUSES = Set.of(401, 405, 413, 415);
  /** The other 4xx problems that are about the request itself. The status cannot tell most of them from a refusal. */
  private static final Set<String> NON_REFUSAL_CODES =
      Set.of("validation-failed", "forbidden", "not-found", "request-in-progress", "idempotency-key-reused");

  private Refusals() {}

  static boolean isRefusal(int status, String code) {
    boolean isClientError = status >= 400 && status < 500;
    return isClientError && !NON_REFUSAL_STATUSES.contains(status) && !NON_REFUSAL_CODES.contains(code);
  }
}
