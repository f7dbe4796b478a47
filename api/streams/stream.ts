import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { type Entry, isBefore } from '../../infra/event-log.ts';
import { type Feed, frame, resetFrame } from './feeds.ts';

export type EndReason =
  'client' | 'overflow' | 'token-expired' | 'resync' | 'reset' | 'log-gap' | 'outage' | 'shutdown';

/** How long a client may take to read a page while it catches up, or to disconnect after its stream has ended. */
const TIMEOUT_MS = 30_000;

/** One client's SSE response, and its position in the event log. */
export class Stream {
  /** True once the stream has caught up, and gets the log's pages as they arrive. */
  isLive = false;
  isEnded = false;
  #announced: string;
  #unread = 0;

  constructor(
    private readonly res: ServerResponse,
    private readonly feed: Feed,
    readonly clientId: string | undefined,
    public position: string,
    private readonly maxUnread: number,
    /** A graceful end waits for this callback before it closes the response. */
    private readonly onEnd: (reason: EndReason, hasAllItWasSent: boolean) => Promise<void>,
  ) {
    this.#announced = position;
    res.on('close', () => this.end('client'));
    res.on('drain', () => {
      this.#unread = 0;
    });
    // No gateway may cache, compress or buffer this response. The connection is not reused afterwards.
    res.writeHead(200, {
      'Content-Type': 'text/event-stream',
      'Cache-Control': 'no-store, no-transform',
      'X-Accel-Buffering': 'no',
      Connection: 'close',
    });
  }

  send(page: readonly Entry[]): void {
    const [first, last] = [page[0], page.at(-1)];
    if (!first || !last || this.isEnded || !isBefore(this.position, last.position)) return;
    // Skip entries that the client already has: it may have come from a replica that was further along in the log.
    const news = isBefore(this.position, first.position)
      ? page
      : page.filter((entry) => isBefore(this.position, entry.position));
    const resetAt = news.findIndex(({ reset }) => reset !== undefined);
    const reset = news[resetAt];
    this.#deliver(reset ? news.slice(0, resetAt) : news);
    this.position = (reset ?? last).position;
    if (!reset || this.isEnded) return;
    this.res.write(resetFrame(reset.position));
    // Ending a live stream makes its proxy resend its roster. A proxy that is catching up has only just sent one.
    if (this.isLive) this.end('reset');
    else this.send(news.slice(resetAt + 1));
  }

  #deliver(news: readonly Entry[]): void {
    const { bytes, frames } = this.feed(news);
    if (frames.length === 0) return;

    // Count frames as unread only while the socket is blocked, so that a burst does not cut off a healthy client.
    if (this.res.writableNeedDrain) this.#unread += frames.length;
    if (this.#unread > this.maxUnread) this.end('overflow');
    else this.res.write(bytes);
  }

  write(text: string): void {
    this.res.write(text);
  }

  /** Sends a message that is not an entry of the event log. */
  tell(type: string, json: string): void {
    if (!this.isEnded) this.res.write(frame(this.position, type, json));
  }

  /** Also advances an idle client's event id, before its old position is trimmed from the log. */
  keepAlive(): void {
    if (this.res.writableNeedDrain) return;
    const moved = this.isLive && this.position !== this.#announced;
    this.res.write(moved ? `: keep-alive\nid: ${this.position}\n\n` : ': keep-alive\n\n');
    if (moved) this.#announced = this.position;
  }

  async drained(): Promise<void> {
    if (!this.res.writableNeedDrain) return;
    await once(this.res, 'drain', { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => this.end('overflow'));
  }

  end(reason: EndReason): void {
    if (this.isEnded) return;
    this.isEnded = true;
    // Destroy a blocked socket: a graceful end would hold the buffered data for a client that may never read it.
    const isGraceful = reason !== 'overflow' && !this.res.writableNeedDrain;
    if (!isGraceful) this.res.destroy();
    void this.onEnd(reason, isGraceful && reason !== 'client').then(() => {
      if (isGraceful) this.res.end().setTimeout(TIMEOUT_MS, () => this.res.destroy());
    });
  }
}
