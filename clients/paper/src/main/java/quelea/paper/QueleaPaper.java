package quelea.paper;

import org.bukkit.plugin.java.JavaPlugin;

/**
 * The plugin's main class. With invalid settings it registers nothing, and the server runs without parties. The class
 * is not final, since MockBukkit, which games are tested with, loads a plugin by subclassing it.
 */
public class QueleaPaper extends JavaPlugin {
  private Wiring wiring;

  @Override
  public void onEnable() {
    wiring = new Wiring(this, System.getenv());
  }

  @Override
  public void onDisable() {
    if (wiring != null) wiring.stop();
  }
}
