package com.andrei1058.bedwars.api.arena.team;

import com.andrei1058.bedwars.api.arena.IArena;

public interface ITeamAssigner {
  void assignTeams(IArena arena);
}
