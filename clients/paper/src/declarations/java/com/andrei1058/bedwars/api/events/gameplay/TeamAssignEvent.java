package com.andrei1058.bedwars.api.events.gameplay;

import com.andrei1058.bedwars.api.arena.IArena;
import com.andrei1058.bedwars.api.arena.team.ITeam;
import org.bukkit.entity.Player;
import org.bukkit.event.Event;
import org.bukkit.event.HandlerList;

public class TeamAssignEvent extends Event {
  public TeamAssignEvent(Player player, ITeam team, IArena arena) {}

  public native ITeam getTeam();

  public native boolean isCancelled();

  public native HandlerList getHandlers();
}
