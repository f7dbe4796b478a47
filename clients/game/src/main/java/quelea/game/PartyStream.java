package quelea.game;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import quelea.client.ApiClient;
import quelea.client.model.HoldChanges;
import quelea.client.model.PartyGone;
import quelea.client.model.ServerHolds;
import quelea.client.model.ServerSnapshot;
import quelea.common.EventStream;

/**
 * Applies the messages of this server's stream to the cache. A malformed message makes the stream reconnect, since only
 * a new snapshot can replace what was lost.
 */
record PartyStream(Cache cache, Listeners listeners, ArenaReports arenas) implements EventStream.Listener {
  /** A snapshot is a single line, and on a lobby it lists the parties of all players there. */
  static final int MAX_LINE_BYTES = 16 << 20;
  private static final ObjectMapper JSON = ApiClient.createDefaultObjectMapper();

  /** Reports the arenas again, since the service may have restarted with an empty store. */
  @Override
  public void opened() {
    arenas.repeat();
  }

  @Override
  public void received(String type, String data) throws IOException {
    switch (type) {
      case "snapshot" -> {
        var snapshot = JSON.readValue(data, ServerSnapshot.class);
        cache.snapshot(snapshot.getParties().stream().map(Models::party).toList(), Models.holds(snapshot.getHolds()));
      }
      case "party" -> cache.party(Models.party(JSON.readValue(data, quelea.client.model.Party.class)));
      case "gone" -> cache.gone(JSON.readValue(data, PartyGone.class).getPartyId());
      case "held" -> {
        var changes = JSON.readValue(data, HoldChanges.class);
        cache.holdsChanged(Models.holds(changes.getHolds()), changes.getReleasedPlayerIds());
      }
      // An older service ignores the request for changes, and sends the whole list.
      case "holds" -> cache.holds(Models.holds(JSON.readValue(data, ServerHolds.class).getHolds()));
      default -> {}
    }
    listeners.catchUp();
  }

  @Override
  public void ended() {
    cache.streamEnded();
    listeners.catchUp();
  }
}
