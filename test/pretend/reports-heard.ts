const EMPTY = { state: 'open', stays: [] };

const inWords = ({ state, stays }) => `${state}, with ${stays.map(({ player }) => player.name).join(', ') || 'nobody'}`;

/**
 * What the service has heard from one game server, and when. The checks hold the service to no more than that, so each
 * stay in an arena is marked with the time at which a report first listed it.
 */
export class ReportsHeard {
  newest = { sequence: 0, sentAt: 0, arenas: [] };
  /** The past spans of time in which the service may have had no arenas of this server, after a withdrawal or a lease. */
  gaps = [];

  constructor(
    private world,
    private server,
  ) {}

  /** Before the request, so that the story has the report ahead of its consequences. */
  noteSending(report) {
    if (report.sequence <= this.newest.sequence) return;
    for (const news of report.arenas) {
      const gone = news.stays.filter(({ leftAt }) => leftAt !== undefined).map(({ player }) => player);
      const text = `${this.#describe(report)}: it still has ${gone.map(({ name }) => name).join(', ')} in ${news.arena.id}`;
      if (gone.length > 0) this.world.story.note([news.arena, ...gone.map(({ team }) => team)], text);
    }
    for (const [news, old] of this.#changesIn(report)) {
      const isNews = (stay) => old.state !== news.state || old.stays.includes(stay) !== news.stays.includes(stay);
      const teams = [...old.stays, ...news.stays].filter(isNews).map(({ player }) => player.team);
      this.world.story.note([news.arena, ...teams], `${this.#describe(report)}: ${news.arena.id} is ${inWords(news)}`);
    }
  }

  noteAnswer(report, sentAt) {
    const { world, server, newest } = this;
    if (report.sentAt) world.mishap('a report comes twice');
    if (report.sequence < newest.sequence) world.mishap('a report comes after a newer one');
    if (server.hasWithdrawn) world.mishap('a report comes after the withdrawal', [server], this.#describe(report));
    report.sentAt ??= sentAt;
    if (report.sequence <= newest.sequence) return;

    const from = newest.sentAt + (newest.isWithdrawal ? 0 : world.leaseMs);
    if (from <= world.now) this.gaps = [...this.gaps.slice(-20), { from, to: world.now }];
    for (const [news] of this.#changesIn(report)) {
      const isPlaying = news.state === 'playing';
      for (const stay of news.stays) {
        stay.listedAt ??= world.now;
        if (isPlaying) stay.listedAsPlayingAt ??= world.now;
      }
    }
    this.newest = report;
  }

  noteWithdrawal(sequence, sentAt) {
    this.newest = { sequence, sentAt, arenas: [], isWithdrawal: true };
  }

  lists = (stay) => this.newest.arenas.some(({ stays }) => stays.includes(stay));

  hasInMatch = (player) =>
    this.newest.arenas.some(({ state, stays }) => state === 'playing' && stays.some((stay) => stay.player === player));

  hadGapBetween = (from, to) => this.gaps.some((gap) => gap.from <= to && from <= gap.to);

  /** Each arena that differs, as the report has it and as the newest one so far has it. */
  #changesIn(report) {
    const isSame = (news, old) =>
      news.state === old.state &&
      news.stays.length === old.stays.length &&
      news.stays.every((stay) => old.stays.includes(stay));
    return report.arenas
      .map((news, i) => [news, this.newest.arenas[i] ?? EMPTY])
      .filter(([news, old]) => !isSame(news, old));
  }

  #describe({ madeAt }) {
    return `A report that ${this.server.name} made ${((this.world.now - madeAt) / 1000).toFixed(1)} s ago arrives`;
  }
}
