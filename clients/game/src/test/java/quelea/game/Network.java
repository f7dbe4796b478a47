package quelea.game;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import quelea.client.Quelea;
import quelea.client.api.GamesApi;
import quelea.client.api.PlayersApi;
import quelea.client.api.ProxiesApi;
import quelea.client.api.StaffApi;
import quelea.client.model.CommandRequest;
import quelea.client.model.FailedMove;
import quelea.client.model.Login;
import quelea.client.model.Move;
import quelea.client.model.PlayerFile;
import quelea.client.model.Standing;

/** A proxy and its players, who speak to the real service directly. */
public final class Network {
  private final String proxyId = UUID.randomUUID().toString();
  private final PlayersApi players;
  private final ProxiesApi proxies;
  private final GamesApi games;
  private final StaffApi staff;

  public final class Player {
    public final UUID id = UUID.randomUUID();
    public final String name;

    private Player(String name) {
      this.name = name;
    }

    public Player logsIn() {
      var login = new Login().name(name).server("lobby").connectionId(UUID.randomUUID().toString());
      call(() -> proxies.playerLogin(proxyId, id, login));
      return this;
    }

    public void disconnects() {
      call(() -> proxies.playerDisconnect(proxyId, id, null));
    }

    public List<String> types(String line) {
      return call(() -> players.runCommand(id, new CommandRequest().line(line), null)).getMessages();
    }

    public void movesTo(String server) {
      call(() -> proxies.playerMoved(proxyId, id, new Move().server(server)));
    }

    public void failsToReach(String server) {
      var move = new FailedMove().server(server).reason(FailedMove.ReasonEnum.REFUSED);
      call(() -> proxies.playerMoveFailed(proxyId, id, move));
    }

    public void hidesOnTheProxy() {
      call(() -> players.setStanding(id, new Standing().hidden(true)));
    }

    public boolean isHidden() {
      return Boolean.TRUE.equals(file().getHidden());
    }

    public PlayerFile file() {
      return call(() -> staff.staffFindPlayer(id.toString(), null));
    }
  }

  Network(String url) {
    var client = Quelea.client(url);
    players = new PlayersApi(client);
    proxies = new ProxiesApi(client);
    games = new GamesApi(client);
    staff = new StaffApi(client);
  }

  /** One who has yet to log in. */
  public Player player(String name) {
    return new Player(name);
  }

  public Player login(String name) {
    return player(name).logsIn();
  }

  public void formParty(Player leader, Player... members) {
    leader.types("/party create");
    for (var member : members) {
      leader.types("/party invite " + member.name);
      member.types("/party accept");
    }
  }

  /** Only the arenas and free seats of those whose name starts so, since the tests of one class share a service. */
  public List<Game> games(String start) {
    return call(games::listGames).stream()
        .filter(game -> game.getGame().startsWith(start))
        .map(game -> new Game(game.getGame(), game.getArenas(), game.getFreeSeats()))
        .toList();
  }

  /** Leaves the service without any record of the server, as a long outage or an emptied store does. */
  void forget(String server) {
    call(() -> games.withdrawArenas(server, null));
  }

  void staffDrain(String server) {
    call(() -> games.drainServer(server));
  }

  void leave() {
    call(() -> proxies.replaceProxyPlayers(proxyId, List.of()));
  }

  private static <T> T call(Callable<CompletableFuture<T>> request) {
    try {
      return request.call().get();
    } catch (Exception error) {
      throw new AssertionError(error);
    }
  }
}
