package com.andrei1058.bedwars.api.tasks;

public interface StartingTask {
  int getCountdown();

  void setCountdown(int seconds);
}
