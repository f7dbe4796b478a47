package com.andrei1058.bedwars.api.events.player;

import com.andrei1058.bedwars.api.arena.IArena;
import org.bukkit.entity.Player;
import org.bukkit.event.Event;

public abstract class PlayerJoinArenaEvent extends Event {
  public abstract Player getPlayer();

  public abstract IArena getArena();

  public abstract boolean isSpectator();

  public abstract void setCancelled(boolean isCancelled);
}
