package com.andrei1058.bedwars.api.arena.team;

import java.util.List;
import org.bukkit.entity.Player;

public interface ITeam {
  List<Player> getMembers();

  void addPlayers(Player... players);
}
