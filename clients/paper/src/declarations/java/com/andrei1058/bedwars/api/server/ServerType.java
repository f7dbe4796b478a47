package com.andrei1058.bedwars.api.server;

public enum ServerType {
  MULTIARENA
}
