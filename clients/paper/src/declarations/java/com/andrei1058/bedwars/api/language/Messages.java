package com.andrei1058.bedwars.api.language;

public class Messages {
  public static String REJOIN_DENIED;
}
