package com.andrei1058.bedwars.api;

import com.andrei1058.bedwars.api.arena.IArena;
import com.andrei1058.bedwars.api.party.Party;
import com.andrei1058.bedwars.api.server.ServerType;
import java.util.LinkedList;
import org.bukkit.entity.Player;

public interface BedWars {
  interface ArenaUtil {
    LinkedList<IArena> getArenas();

    IArena getArenaByName(String name);

    IArena getArenaByPlayer(Player player);
  }

  ArenaUtil getArenaUtil();

  ServerType getServerType();

  Party getPartyUtil();

  void setPartyAdapter(Party adapter);
}
