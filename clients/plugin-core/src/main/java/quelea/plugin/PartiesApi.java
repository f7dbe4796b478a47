package quelea.plugin;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import quelea.api.Parties;
import quelea.api.Party;
import quelea.api.PartyServiceException;
import quelea.client.model.Standing;
import quelea.common.Callbacks;
import quelea.common.ChatMuteRequests;
import quelea.common.Failure;

/** Implements the API for other plugins on the proxy. */
record PartiesApi<P>(PartyLookups lookups, Reports reports, BiFunction<P, Boolean, CompletableFuture<Void>> hide)
    implements Parties<P>, ChatMuteRequests {
  @Override
  public CompletableFuture<Optional<Party>> partyOf(UUID playerId) {
    return handOver(lookups.partyOf(requireNonNull(playerId, "playerId")));
  }

  @Override
  public CompletableFuture<Void> setHidden(P player, boolean isHidden) {
    return handOver(hide.apply(requireNonNull(player, "player"), isHidden));
  }

  @Override
  public CompletableFuture<Void> setStanding(UUID playerId, Standing standing) {
    return handOver(reports.standingChanged(requireNonNull(playerId, "playerId"), standing));
  }

  /**
   * Converts a failure to the API's exception, and completes the result on another thread. Otherwise the caller's
   * callbacks would run on the report queue's thread, and could block every report of this proxy.
   */
  private static <T> CompletableFuture<T> handOver(CompletableFuture<T> call) {
    if (call.isDone() && !call.isCompletedExceptionally()) return call.copy();
    return call.handleAsync((result, error) -> {
      if (error == null) return result;
      var failure = Failure.of(error);
      throw new PartyServiceException(failure.getMessage(), failure.refusalCode);
    }, Callbacks.EXECUTOR);
  }
}
