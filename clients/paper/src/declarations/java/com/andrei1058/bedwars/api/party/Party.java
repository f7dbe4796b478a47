package com.andrei1058.bedwars.api.party;

import java.util.List;
import org.bukkit.entity.Player;

/** Every method is declared, since the compiler links our adapter to the declared ones only. */
public interface Party {
  List<Player> getMembers(Player player);

  boolean hasParty(Player player);

  int partySize(Player player);

  Player getOwner(Player member);

  boolean isOwner(Player player);

  boolean isMember(Player owner, Player other);

  boolean isInternal();

  void createParty(Player owner, Player... members);

  void addMember(Player owner, Player member);

  void removeFromParty(Player member);

  void removePlayer(Player owner, Player member);

  void disband(Player owner);

  void promote(Player owner, Player member);
}
