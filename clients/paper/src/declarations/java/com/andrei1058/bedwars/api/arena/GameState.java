package com.andrei1058.bedwars.api.arena;

public enum GameState {
  waiting, starting
}
