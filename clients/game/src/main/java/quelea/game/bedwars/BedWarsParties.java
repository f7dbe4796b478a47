package quelea.game.bedwars;

import java.util.ArrayList;
import java.util.List;
import quelea.game.Parties;

/**
 * Implements the methods of the {@code Party} interface of BedWars1058 and BedWars2023, so that the adapter for each is
 * an empty subclass. Any thread may call it.
 *
 * <p>BedWars sees only the members on this server, and sees a party only if they include the leader and one other
 * member. BedWars lets a member join an arena only through the party's owner, so members whose leader is on another
 * server could otherwise not play at all.
 */
public class BedWarsParties<P> {
  private final Parties parties;
  private final BedWarsPlugin<P> plugin;
  private final Mode mode;

  public BedWarsParties(Parties parties, BedWarsPlugin<P> plugin) {
    this.parties = parties;
    this.plugin = plugin;
    mode = Mode.of(plugin.serverType(), plugin.configuredServerType());
  }

  /**
   * Returns the members on this server, owner first, or an empty list if BedWars should see no party. Each call returns
   * a new list, since BedWars modifies some of them.
   */
  public List<P> getMembers(P player) {
    var members = new ArrayList<P>();
    var party = player == null ? null : parties.partyOf(plugin.idOf(player)).orElse(null);
    if (party == null || !counts(player)) return members;
    var owner = plugin.online(party.leaderId());
    if (!counts(owner)) return members;

    members.add(owner);
    for (var member : party.members()) {
      var here = plugin.online(member.id());
      if (!member.id().equals(party.leaderId()) && counts(here)) members.add(here);
    }
    if (members.size() == 1) members.clear();
    return members;
  }

  public boolean hasParty(P player) {
    return partySize(player) > 0;
  }

  public int partySize(P player) {
    return getMembers(player).size();
  }

  public P getOwner(P member) {
    var members = getMembers(member);
    return members.isEmpty() ? null : members.get(0);
  }

  public boolean isOwner(P player) {
    return player != null && player.equals(getOwner(player));
  }

  public boolean isMember(P owner, P check) {
    return getMembers(owner).contains(check);
  }

  /**
   * If this returned true, BedWars would announce a disband, or remove the members from the arena, whenever the owner
   * leaves the arena.
   */
  public boolean isInternal() {
    return false;
  }

  // These methods do nothing. BedWars calls them when a player leaves an arena, and a party must outlast a match.

  @SuppressWarnings("unchecked")
  public void createParty(P owner, P... members) {}

  public void addMember(P owner, P member) {}

  public void removeFromParty(P member) {}

  public void removePlayer(P owner, P target) {}

  public void disband(P owner) {}

  public void promote(P owner, P target) {}

  /**
   * Whether BedWars should see this player as a party member. In {@link Mode#ONE_ARENA}, only players inside the arena
   * count, since BedWars would kick an arriving member for not being the owner.
   */
  private boolean counts(P player) {
    return player != null && (mode != Mode.ONE_ARENA || plugin.arenaOf(player) != null);
  }
}
