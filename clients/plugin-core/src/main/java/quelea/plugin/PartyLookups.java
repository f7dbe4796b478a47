package quelea.plugin;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import quelea.api.Party;
import quelea.client.Quelea;
import quelea.client.model.Member;
import quelea.common.Backoff;
import quelea.common.Deadline;
import quelea.common.Failure;
import quelea.common.Members;
import quelea.common.Service;

/** Fetches a player's party from the service, and converts it to the types of the public API. */
final class PartyLookups {
  static final int MAX_OPEN = 256;

  private final Semaphore open = new Semaphore(MAX_OPEN);
  private final Backoff backoff = Service.newBackoff();
  private final ProxyService service;
  private final Duration patience;

  PartyLookups(ProxyService service, Duration patience) {
    this.service = service;
    this.patience = patience;
  }

  CompletableFuture<Optional<Party>> partyOf(UUID playerId) {
    if (!open.tryAcquire()) return failedFuture(Failure.passing("too many questions are open"));
    return service.until(Deadline.in(patience), backoff, headers ->
            service.players.getPartyOfPlayer(playerId, null, headers)
                .thenApply(party -> Optional.of(translate(party)))
                .exceptionallyCompose(error ->
                    isInNone(error) ? completedFuture(Optional.empty()) : failedFuture(error)))
        .whenComplete((party, error) -> open.release());
  }

  private static boolean isInNone(Throwable error) {
    return Quelea.problemOf(error).filter(problem -> problem.getCode().equals("not-in-party")).isPresent();
  }

  private static Party translate(quelea.client.model.Party party) {
    var members = party.getMembers().stream().map(PartyLookups::translate).toList();
    return new Party(party.getId(), party.getLeaderId(), members, party.getPublic());
  }

  private static Party.Member translate(Member member) {
    return new Party.Member(
        member.getId(),
        member.getName(),
        Members.isModerator(member),
        Members.isAway(member),
        Boolean.TRUE.equals(member.getHidden()));
  }
}
