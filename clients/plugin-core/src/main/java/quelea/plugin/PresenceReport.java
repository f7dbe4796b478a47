package quelea.plugin;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import quelea.client.model.BatchEntry;
import quelea.common.Service;

/**
 * A login, a move or a disconnect, which can be sent alone or in a batch with those of other players.
 *
 * @param fill writes the report into its entry of a batch, and returns a callback to run after the delivery
 */
record PresenceReport(UUID playerId, Service.Request<Void> alone, Function<BatchEntry, Runnable> fill) {
  static final Runnable NOTHING_TO_DO = () -> {};

  /** The batch is built anew for each try, as a single report is. */
  static Service.Request<Void> together(ProxyService service, List<PresenceReport> reports) {
    return headers -> {
      var batch = new ArrayList<BatchEntry>();
      var onDelivery = new ArrayList<Runnable>();
      for (var report : reports) {
        var entry = new BatchEntry().id(report.playerId);
        onDelivery.add(report.fill.apply(entry));
        batch.add(entry);
      }
      return service.proxies.reportBatch(service.proxyId, batch, headers)
          .thenRun(() -> onDelivery.forEach(Runnable::run));
    };
  }
}
