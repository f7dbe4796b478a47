package quelea.velocity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.velocitypowered.api.event.player.ServerPostConnectEvent;
import com.velocitypowered.api.proxy.ConnectionRequestBuilder;
import com.velocitypowered.api.proxy.ConnectionRequestBuilder.Result;
import com.velocitypowered.api.proxy.ConnectionRequestBuilder.Status;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ServerConnection;
import com.velocitypowered.api.proxy.server.RegisteredServer;
import com.velocitypowered.api.proxy.server.ServerInfo;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.minimessage.MiniMessage;

/** A player whose moves wait until the test says how they end. */
final class TestPlayer {
  record Move(String server, CompletableFuture<Result> result) {
    void endsIn(Status status, Component reason) {
      var ended = mock(Result.class);
      when(ended.getStatus()).thenReturn(status);
      when(ended.getReasonComponent()).thenReturn(Optional.ofNullable(reason));
      result.complete(ended);
    }
  }

  final Player proxied = mock(Player.class);
  final List<String> lines = new CopyOnWriteArrayList<>();
  volatile Locale locale;
  private final Queue<Move> moves = new ConcurrentLinkedQueue<>();
  private final PlayerEvents events;
  private volatile ServerConnection connection;

  TestPlayer(String name, PlayerEvents events) {
    this.events = events;
    when(proxied.getUsername()).thenReturn(name);
    when(proxied.getUniqueId()).thenReturn(UUID.randomUUID());
    when(proxied.isActive()).thenReturn(true);
    when(proxied.getEffectiveLocale()).thenAnswer(call -> locale);
    when(proxied.getCurrentServer()).thenAnswer(call -> Optional.ofNullable(connection));
    when(proxied.createConnectionRequest(any())).thenAnswer(call -> requestFor(call.getArgument(0)));
    doAnswer(call -> lines.add(MiniMessage.miniMessage().stripTags(call.getArgument(0))))
        .when(proxied).sendRichMessage(any());
  }

  /** The proxy knows every server but {@code nowhere}. */
  static Optional<RegisteredServer> server(String name) {
    var info = new ServerInfo(name, InetSocketAddress.createUnresolved(name, 1));
    return name.equals("nowhere") ? Optional.empty() : Optional.of(mock(RegisteredServer.class, call -> info));
  }

  void arrivesOn(String name) {
    var info = new ServerInfo(name, InetSocketAddress.createUnresolved(name, 1));
    connection = mock(ServerConnection.class, call -> info);
    events.onArrival(new ServerPostConnectEvent(proxied, null));
  }

  Move isSentTo(String name) {
    var move = await().until(moves::poll, Objects::nonNull);
    assertThat(move.server()).isEqualTo(name);
    return move;
  }

  void reads(String text) {
    await().untilAsserted(() -> assertThat(lines).anyMatch(line -> line.contains(text)));
  }

  private ConnectionRequestBuilder requestFor(RegisteredServer server) {
    var move = new Move(server.getServerInfo().getName(), new CompletableFuture<>());
    moves.add(move);
    return mock(ConnectionRequestBuilder.class, call -> move.result());
  }
}
