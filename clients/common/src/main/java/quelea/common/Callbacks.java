package quelea.common;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Completes the futures that other plugins get, whose callbacks may block. The default executor will not do: on Java 25
 * with two cores it has one thread, which the HTTP client needs too, so one blocked callback would stop every request.
 */
public final class Callbacks {
  private static final int MAX_THREADS = 256;
  private static final int IDLE_SECONDS = 10;

  /** When all its threads are busy, it falls back on the common pool, since a rejected future would never complete. */
  public static final Executor EXECUTOR = new ThreadPoolExecutor(
      0,
      MAX_THREADS,
      IDLE_SECONDS,
      SECONDS,
      new SynchronousQueue<>(),
      Daemons::thread,
      (task, full) -> ForkJoinPool.commonPool().execute(task));

  private Callbacks() {}
}
