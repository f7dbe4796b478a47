package quelea.plugin;

import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import quelea.client.model.ReportBatch;
import quelea.common.Service;

/**
 * A login, a move or a disconnect, which can be sent alone or in a batch with those of other players.
 *
 * @param addTo adds the report to a batch, and returns a callback to run once the batch has been delivered
 */
record PresenceReport(UUID playerId, Service.Request<Void> alone, Function<ReportBatch, Runnable> addTo) {
  static final Runnable NOTHING_TO_DO = () -> {};

  /** The batch is built anew for each try, as a single report is. */
  static Service.Request<Void> together(ProxyService service, List<PresenceReport> reports) {
    return headers -> {
      var batch = new ReportBatch();
      var onDelivery = reports.stream().map(report -> report.addTo.apply(batch)).toList();
      return service.proxies.reportBatch(service.proxyId, batch, headers)
          .thenRun(() -> onDelivery.forEach(Runnable::run));
    };
  }
}
