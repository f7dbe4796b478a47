package quelea.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import quelea.client.api.GamesApi;
import quelea.client.api.PartiesApi;
import quelea.client.api.PlayersApi;
import quelea.client.api.ProxiesApi;
import quelea.client.model.AcceptRequest;
import quelea.client.model.Arena;
import quelea.client.model.ArenaReport;
import quelea.client.model.Game;
import quelea.client.model.InviteRequest;
import quelea.client.model.Login;
import quelea.client.model.Member;
import quelea.client.model.Person;
import quelea.client.model.PlayRequest;
import quelea.client.model.Preferences;
import quelea.client.model.Problem;

class QueleaTest {
  @RegisterExtension
  static final RunningService service = new RunningService();

  private static CompletableFuture<List<String>> namesInPartyOf(UUID playerId, String url, String apiKey)
      throws ApiException {
    var players = new PlayersApi(Quelea.client(url, () -> apiKey));
    return players.getPartyOfPlayer(playerId, null)
        .thenApply(party -> party.getMembers().stream().map(Member::getName).toList())
        .exceptionallyCompose(failure -> {
          var code = Quelea.problemOf(failure).map(Problem::getCode).orElse("no-answer");
          return code.equals("not-in-party")
              ? CompletableFuture.completedFuture(List.of())
              : CompletableFuture.failedFuture(failure);
        });
  }

  @Test
  void a_lobby_forms_a_party_and_reads_who_is_in_it() throws Exception {
    var client = Quelea.client(service.url() + "/");
    var ada = UUID.randomUUID();
    var zoe = UUID.fromString("00000000-0000-0000-0009-01f000000001");
    new ProxiesApi(client).playerLogin("proxy 1", ada, new Login().name("Ada")).get();
    new ProxiesApi(client).playerLogin("proxy 1", zoe, new Login().name(".Zoë 李")).get();
    assertThat(namesInPartyOf(zoe, service.url(), "any-key").get()).isEmpty();

    var invite = new PartiesApi(client).invite(new InviteRequest().actorId(ada).targetName(".zoë 李"), null).get();
    new PlayersApi(client).acceptInvite(zoe, invite.getPartyId(), null, null).get();

    assertThat(namesInPartyOf(zoe, service.url(), "any-key").get()).containsExactly("Ada", ".Zoë 李");
  }

  @Test
  void a_game_server_withdraws_its_arenas_without_a_sequence() throws Exception {
    var games = new GamesApi(Quelea.client(service.url()));
    var arena = new Arena().id("pit").game("spleef").seats(2).state(Arena.StateEnum.OPEN).playerIds(List.of());
    games.reportArenas("spleef-1", new ArenaReport().arenas(List.of(arena))).get();
    assertThat(games.listGames().get()).extracting(Game::getGame).contains("spleef");
    games.withdrawArenas("spleef-1", null).get();

    assertThat(games.listGames().get()).extracting(Game::getGame).doesNotContain("spleef");
  }

  @Test
  void a_play_that_may_wait_gives_a_placement_a_ticket_or_a_problem() throws Exception {
    var client = Quelea.client(service.url(), () -> "any-key");
    var games = new GamesApi(client);
    var plays = new PlayApi(client);
    var ed = UUID.randomUUID();
    var flo = UUID.randomUUID();
    new ProxiesApi(client).playerLogin("proxy 1", ed, new Login().name("Ed").server("lobby")).get();
    new ProxiesApi(client).playerLogin("proxy 1", flo, new Login().name("Flo").server("lobby")).get();
    var arena = new Arena().id("wall").game("squash").seats(1).state(Arena.StateEnum.OPEN).playerIds(List.of());
    games.reportArenas("squash-1", new ArenaReport().arenas(List.of(arena))).get();
    var request = new PlayRequest().game("squash").wait(true);

    var first = (PlayApi.Placed) plays.play(ed, request, null, Map.of()).get();
    var second = (PlayApi.Queued) plays.play(flo, request, null, Map.of()).get();
    var third = plays.play(UUID.randomUUID(), request, null, Map.of()).handle((answer, error) -> error).get();

    assertThat(first.placement().getArena()).isEqualTo("wall");
    assertThat(second.ticket()).isEqualTo(games.getTicket(flo).get());
    assertThat(Quelea.problemOf(third)).map(Problem::getCode).contains("player-not-online");
  }

  @Test
  void a_player_who_is_alone_in_a_party_accepts_an_invite_to_another() throws Exception {
    var client = Quelea.client(service.url());
    var parties = new PartiesApi(client);
    var bo = UUID.randomUUID();
    var cy = UUID.randomUUID();
    new ProxiesApi(client).playerLogin("proxy 1", bo, new Login().name("Bo")).get();
    new ProxiesApi(client).playerLogin("proxy 1", cy, new Login().name("Cy")).get();
    parties.invite(new InviteRequest().actorId(cy).targetName("Bo"), null).get();

    var invite = parties.invite(new InviteRequest().actorId(bo).targetName("Cy").evenIfAlone(true), null).get();
    new PlayersApi(client).acceptInvite(cy, invite.getPartyId(), null, new AcceptRequest().evenIfAlone(true)).get();

    assertThat(namesInPartyOf(cy, service.url(), "any-key").get()).containsExactly("Bo", "Cy");
  }

  @Test
  void preferences_come_back_as_they_were_stored() throws Exception {
    var players = new PlayersApi(Quelea.client(service.url()));
    var di = UUID.randomUUID();
    var preferences = new Preferences()
        .invites(Preferences.InvitesEnum.OFF)
        .follow(Preferences.FollowEnum.ASK)
        .ignored(List.of(new Person().id(UUID.randomUUID()).name("Ed")));
    players.replacePreferences(di, preferences).get();

    assertThat(players.getPreferences(di).get()).isEqualTo(preferences);
  }
}
