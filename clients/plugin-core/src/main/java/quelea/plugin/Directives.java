package quelea.plugin;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import org.slf4j.Logger;
import quelea.client.ApiClient;
import quelea.client.model.ConnectDirective;
import quelea.client.model.MessageDirective;
import quelea.common.ErrorReporter;

/** Carries out the service's directives: messages and server moves. One that fails does not affect later ones. */
final class Directives {
  private static final ObjectMapper JSON = ApiClient.createDefaultObjectMapper();

  private final Reports reports;
  private final Moves moves;
  private final ErrorReporter errorReporter;
  private final Logger log;

  Directives(Reports reports, ErrorReporter errorReporter, Logger log) {
    this.reports = reports;
    this.errorReporter = errorReporter;
    this.log = log;
    moves = new Moves(reports);
  }

  void carryOut(String type, String data) {
    try {
      switch (type) {
        case "message" -> {
          var message = JSON.readValue(data, MessageDirective.class);
          reports.find(message.getPlayerId()).ifPresent(presence -> presence.messages.show(message.getText()));
        }
        case "connect" -> {
          var connect = JSON.readValue(data, ConnectDirective.class);
          reports.find(connect.getPlayerId()).ifPresent(presence -> moves.send(presence, connect.getServer()));
        }
        case "stream.reset" -> log.warn("The service could not replay what this proxy missed while it was away");
        default -> log.debug("Skipping a directive of a newer service: {}", type);
      }
    } catch (JsonProcessingException | RuntimeException error) {
      errorReporter.failed("Carrying out a directive", error);
    }
  }
}
