package quelea.example;

import net.minestom.server.entity.Player;
import net.minestom.server.network.NetworkBuffer;

/** Speaks to the proxy on BungeeCord's plugin message channel, which Velocity also understands. */
final class Proxy {
  private Proxy() {}

  static void connect(Player player, String server) {
    player.sendPluginMessage("bungeecord:main", NetworkBuffer.makeArray(message -> {
      message.write(NetworkBuffer.STRING_IO_UTF8, "Connect");
      message.write(NetworkBuffer.STRING_IO_UTF8, server);
    }));
  }
}
