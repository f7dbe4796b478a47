// Turns event log entries into directives: the messages and server moves for each proxy's own players.
import type { Addressee, Notice } from '../../actors/records/log-entries.ts';
import type { Schemas } from '../../actors/records/views.ts';
import type { Entry } from '../../infra/event-log.ts';
import type { Logger } from '../../infra/logger.ts';
import { LATEST_CALL_MS } from '../../machines/move/chart.ts';
import type { EventType } from '../../machines/party/events.ts';
import { chunkOf, type Feed, frame, oncePerPage, partWay } from '../streams/feeds.ts';
import type { Languages } from './languages.ts';
import { serializeLines } from './markup/markup.ts';
import type { Told } from './topic.ts';
import { narrate } from './topics.ts';

type Directive = ['message', Schemas['MessageDirective']] | ['connect', Schemas['ConnectDirective']];

interface Addressed {
  readonly entry: Entry;
  readonly notice: Notice;
  readonly event: Told<EventType>;
  readonly players: Addressee[];
}

type Skip = (entry: Entry, error: unknown) => void;

/** Groups a log page by proxy once, so that a stream's cost depends on its proxy's players, not the network's. */
function byProxy(page: readonly Entry[], skip: Skip): Map<string, Addressed[]> {
  const sorted = new Map<string, Addressed[]>();
  for (const entry of page) {
    try {
      if (!entry.notice) continue;
      const notice: Notice = JSON.parse(entry.notice);
      if (notice.audience.length === 0) continue;
      const event = JSON.parse(entry.publicEvent ?? entry.privateEvent ?? '{}');
      Object.assign(event, { cause: notice.cause, by: notice.by });
      for (const player of notice.audience) {
        const list = sorted.get(player.proxyId) ?? [];
        sorted.set(player.proxyId, list);
        if (list.at(-1)?.entry !== entry) list.push({ entry, notice, event, players: [] });
        list.at(-1)?.players.push(player);
      }
    } catch (error) {
      skip(entry, error);
    }
  }
  return sorted;
}

function* directivesOf({ notice, event, players }: Addressed, languages: Languages, now: number): Generator<Directive> {
  const isMove = ['follow.summoned', 'player.summoned'].includes(event.type);
  if (isMove && now - Date.parse(event.occurredAt) > LATEST_CALL_MS) return;

  for (const { id: playerId, locale, permissions } of players) {
    if (isMove) yield ['connect', { playerId, server: (event as Told<'follow.summoned'>).payload.server }];
    if (playerId === notice.answeredId) continue;
    const lines = narrate(event, { id: playerId, say: languages.translator(locale), permissions });
    for (const text of serializeLines(lines)) yield ['message', { playerId, text }];
  }
}

export function directiveFeeds(languages: Languages, now: () => number, logger: Logger): (proxyId: string) => Feed {
  // Do not log a SyntaxError's message: it quotes the entry, which may contain chat.
  const skip: Skip = ({ position, type }, error) =>
    logger.error(
      { err: error instanceof SyntaxError ? 'It is not JSON' : error, position, type },
      'An entry of the log cannot be worded, and is skipped',
    );
  const sortedOnce = oncePerPage((page) => byProxy(page, skip));

  function framesOf(addressed: Addressed): string[] {
    const { position } = addressed.entry;
    try {
      return [...directivesOf(addressed, languages, now())].map(([type, data], i, all) =>
        frame(i + 1 < all.length ? partWay(position, i + 1) : position, type, JSON.stringify(data)),
      );
    } catch (error) {
      skip(addressed.entry, error);
      return [];
    }
  }
  return (proxyId) => (page) => chunkOf(sortedOnce(page).get(proxyId)?.flatMap(framesOf) ?? []);
}
