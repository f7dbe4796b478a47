package quelea.example;

import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.GameMode;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.LightingChunk;
import net.minestom.server.instance.block.Block;

/** A flat world. Players spawn in the hall, and each arena has a hill of one gold block, out of the others' sight. */
final class World {
  private static final int GROUND_Y = 64;
  private static final int VIEW_CHUNKS = 2;
  private static final int HILL_SPACING = 160;
  static final Pos HALL = new Pos(0.5, GROUND_Y, 0.5);

  private final InstanceContainer instance = MinecraftServer.getInstanceManager().createInstanceContainer();
  private int hills;

  World() {
    instance.setChunkSupplier(LightingChunk::new);
    instance.setGenerator(unit -> unit.modifier().fillHeight(GROUND_Y - 1, GROUND_Y, Block.GRASS_BLOCK));
    instance.viewDistance(VIEW_CHUNKS);
    MinecraftServer.getGlobalEventHandler().addListener(AsyncPlayerConfigurationEvent.class, event -> {
      event.setSpawningInstance(instance);
      event.getPlayer().setRespawnPoint(HALL);
      event.getPlayer().setGameMode(GameMode.ADVENTURE);
    });
  }

  /** Builds another hill, and returns where a player stands who is on top of it. */
  Pos addHill() {
    var block = HALL.add(++hills * HILL_SPACING, 0, 0);
    instance.setBlock(block, Block.GOLD_BLOCK);
    return block.add(0, 1, 0);
  }
}
