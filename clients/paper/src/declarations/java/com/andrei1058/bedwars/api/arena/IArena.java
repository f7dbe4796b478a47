package com.andrei1058.bedwars.api.arena;

import com.andrei1058.bedwars.api.arena.team.ITeam;
import com.andrei1058.bedwars.api.arena.team.ITeamAssigner;
import com.andrei1058.bedwars.api.tasks.StartingTask;
import java.time.Instant;
import java.util.List;
import org.bukkit.entity.Player;

public interface IArena {
  String getArenaName();

  String getGroup();

  int getMaxInTeam();

  List<ITeam> getTeams();

  List<Player> getPlayers();

  GameState getStatus();

  void changeStatus(GameState status);

  StartingTask getStartingTask();

  Instant getStartTime();

  boolean addPlayer(Player player, boolean skipsPartyCheck);

  boolean isSpectator(Player player);

  void removePlayer(Player player, boolean isDisconnect);

  void removeSpectator(Player player, boolean isDisconnect);

  void abandonGame(Player player);

  ITeamAssigner getTeamAssigner();

  void setTeamAssigner(ITeamAssigner assigner);
}
