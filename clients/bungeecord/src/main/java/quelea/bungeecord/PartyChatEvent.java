package quelea.bungeecord;

import net.md_5.bungee.api.connection.ProxiedPlayer;
import net.md_5.bungee.api.plugin.Event;
import quelea.api.PartyChat;

/** Fired before a player's party chat leaves the proxy. If a listener hangs, the line is not sent. */
public final class PartyChatEvent extends Event {
  private final ProxiedPlayer player;
  private final PartyChat chat;

  public PartyChatEvent(ProxiedPlayer player, PartyChat chat) {
    this.player = player;
    this.chat = chat;
  }

  public ProxiedPlayer getPlayer() {
    return player;
  }

  /** The chat message, which a listener may read, rewrite or cancel. */
  public PartyChat getChat() {
    return chat;
  }
}
