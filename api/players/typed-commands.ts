import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import { loadAndCount } from '../../actors/plans/flood.ts';
import type { Proxies } from '../../actors/presence/proxies.ts';
import type { Queries } from '../../actors/queries/queries.ts';
import { fold } from '../../actors/records/name-index.ts';
import { type Report, refreshed } from '../../machines/player/presence.ts';
import type { Operations } from '../rest/operation.ts';
import { answerTo, wait } from './answers.ts';
import { help, probablyMeant, usage } from './help.ts';
import type { Languages } from './languages.ts';
import { joined, type Markup, serialize } from './markup/markup.ts';
import { spelled } from './names.ts';
import { parseLine } from './parse-line.ts';
import { suggestionsFor } from './suggestions.ts';
import type { Subcommand } from './topic.ts';
import { SUBCOMMANDS } from './topics.ts';

/** A plugin repeats a line for seconds, and players type far more often than servers call. */
const ANSWER_KEPT_MS = 10 * 60_000;

function fits({ argument: expected, completes }: Subcommand, argument: string): boolean {
  if (Array.isArray(completes)) return completes.includes(fold(argument));
  // `/party disband Bo` was not meant to end the party.
  return argument ? expected !== undefined : !expected?.startsWith('<');
}

export function typedCommands(
  dispatcher: Dispatcher,
  proxies: Proxies,
  queries: Queries,
  languages: Languages,
): Operations<'runCommand' | 'suggest'> {
  async function linesFor(
    tx: Transaction,
    actorId: string,
    line: string,
    refresh: Report,
    locale: string | undefined,
  ): Promise<Markup[]> {
    const { word, subcommand, argument: untrimmed = '' } = parseLine(line);
    const argument = untrimmed.trim();
    const waitMs = await loadAndCount(tx, actorId, subcommand?.floods ?? 'read');
    const { ownerId } = await tx.load({
      players: [actorId],
      name: subcommand ? undefined : `${word} ${argument}`.trim(),
    });
    const presence = refresh(tx.player(actorId).presence, tx.nowUs);
    const say = languages.translator(locale ?? presence?.locale);

    if (waitMs) return [joined([say.line('command.flood'), wait(say, waitMs)])];
    if (!word || word === 'help') return help(say);
    if (!subcommand) {
      // On some networks, `/party Bo` invites Bo.
      const meant = ownerId ? SUBCOMMANDS.find(({ name }) => name === 'invite') : probablyMeant(word);
      return meant ? [usage(say, meant)] : help(say);
    }
    if (!fits(subcommand, argument)) return [usage(say, subcommand)];
    if (!presence) return [say.line('command.not-reported')];

    tx.answeredId = actorId;
    const typist = { tx, queries, say, actorId, presence };
    const outcome = await subcommand.run(typist, argument);
    return Array.isArray(outcome) ? outcome : answerTo(typist, outcome, spelled(tx, argument));
  }

  return {
    async runCommand({ params: { playerId }, body, idempotency }) {
      const locale = body.locale ?? undefined;
      const refresh = refreshed({ locale, permissions: body.permissions ?? undefined });
      let hasNews = false;
      const answer = await dispatcher.run(
        async (tx) => {
          const lines = await linesFor(tx, playerId, body.line, refresh, locale);
          const { presence } = tx.player(playerId);
          hasNews = refresh(presence, tx.nowUs) !== presence;
          return { status: 200, body: { messages: lines.map(serialize) } } as const;
        },
        idempotency && { ...idempotency, keepMs: ANSWER_KEPT_MS },
      );
      // Only now, so that neither a late repeat nor a refused key changes the player.
      if (hasNews) await proxies.refresh(playerId, refresh);
      return answer;
    },

    suggest: async ({ params, query }) => ({
      status: 200,
      body: { suggestions: await suggestionsFor(queries, params.playerId, query().line) },
    }),
  };
}
