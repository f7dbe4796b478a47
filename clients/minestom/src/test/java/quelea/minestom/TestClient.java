package quelea.minestom;

import static org.awaitility.Awaitility.await;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import net.kyori.adventure.text.TextComponent;
import net.minestom.server.MinecraftServer;
import net.minestom.server.network.ConnectionState;
import net.minestom.server.network.packet.client.ClientPacket;
import net.minestom.server.network.packet.server.SendablePacket;
import net.minestom.server.network.packet.server.ServerPacket;
import net.minestom.server.network.packet.server.play.SystemChatPacket;
import net.minestom.server.network.player.GameProfile;
import net.minestom.server.network.player.PlayerConnection;
import quelea.game.Network;

/** A player's connection without a socket. It goes through Minestom's own login, and keeps what it is sent. */
public final class TestClient extends PlayerConnection {
  private final List<ServerPacket> packets = new CopyOnWriteArrayList<>();

  /** Returns once the player has spawned. */
  static TestClient connect(Network.Player player) {
    var client = new TestClient();
    Thread.startVirtualThread(() -> client.logIn(new GameProfile(player.id, player.name)));
    await().until(() -> client.getPlayer() != null && client.getPlayer().getInstance() != null);
    return client;
  }

  public void sends(ClientPacket packet) {
    getPlayer().addPacketToQueue(packet);
  }

  /** Sends no packet, since Minestom would give that to the commands of the first server that this JVM has run. */
  public void types(String command) {
    var line = command.substring("/".length());
    getPlayer().scheduleNextTick(_ -> MinecraftServer.getCommandManager().execute(getPlayer(), line));
  }

  public <T extends ServerPacket> List<T> received(Class<T> type) {
    return packets.stream().filter(type::isInstance).map(type::cast).toList();
  }

  public List<String> chat() {
    return received(SystemChatPacket.class).stream().map(line -> ((TextComponent) line.message()).content()).toList();
  }

  public void reads(String line) {
    await().until(this::chat, lines -> lines.contains(line));
  }

  @Override
  public void sendPacket(SendablePacket packet) {
    if (packet instanceof ServerPacket plain) packets.add(plain);
  }

  @Override
  public SocketAddress getRemoteAddress() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  }

  private void logIn(GameProfile profile) {
    var connections = MinecraftServer.getConnectionManager();
    var player = connections.createPlayer(this, connections.transitionLoginToConfig(this, profile));
    connections.doConfiguration(player, true);
    setClientState(ConnectionState.PLAY);
    setServerState(ConnectionState.PLAY);
    connections.transitionConfigToPlay(player);
  }
}
