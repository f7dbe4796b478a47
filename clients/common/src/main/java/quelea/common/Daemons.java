package quelea.common;

/** Creates daemon threads, which do not keep a proxy or game server from exiting. */
public final class Daemons {
  private Daemons() {}

  public static Thread thread(Runnable task) {
    var thread = new Thread(task, "quelea");
    thread.setDaemon(true);
    return thread;
  }
}
