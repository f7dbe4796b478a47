package quelea.bungeecord;

import net.kyori.adventure.text.minimessage.MiniMessage;
import net.kyori.adventure.text.serializer.gson.GsonComponentSerializer;
import net.kyori.adventure.text.serializer.json.JSONOptions;
import net.md_5.bungee.api.chat.BaseComponent;
import net.md_5.bungee.chat.ComponentSerializer;

/** Converts MiniMessage to BungeeCord's components through JSON, since legacy text would lose the click events. */
final class Texts {
  private static final int FIRST_PROTOCOL_WITH_RGB = 735;
  /** Minecraft 1.16's data version, whose JSON every BungeeCord reads. BungeeCord converts it for each client. */
  private static final int DATA_VERSION = 2566;
  private static final GsonComponentSerializer ALL_COLOURS = json(true);
  private static final GsonComponentSerializer NAMED_COLOURS = json(false);

  private Texts() {}

  static BaseComponent of(String miniMessage, int protocol) {
    var json = protocol >= FIRST_PROTOCOL_WITH_RGB ? ALL_COLOURS : NAMED_COLOURS;
    return ComponentSerializer.deserialize(json.serialize(MiniMessage.miniMessage().deserialize(miniMessage)));
  }

  private static GsonComponentSerializer json(boolean hasRgb) {
    return GsonComponentSerializer.builder()
        .options(JSONOptions.byDataVersion().at(DATA_VERSION))
        .editOptions(options -> options.value(JSONOptions.EMIT_RGB, hasRgb))
        .build();
  }
}
