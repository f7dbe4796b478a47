import type { CommandPath } from '../../actors/dispatch/dispatcher.ts';
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import { loadAndCount } from '../../actors/plans/flood.ts';
import { applyReport } from '../../actors/presence/reports.ts';
import type { Queries } from '../../actors/queries/queries.ts';
import { fold } from '../../actors/records/name-index.ts';
import { type Report, refreshed } from '../../machines/player/presence.ts';
import type { Operations } from '../rest/operation.ts';
import { help, probablyMeant, usage } from './help.ts';
import type { Languages } from './languages.ts';
import { type Markup, serialize } from './markup/markup.ts';
import { parseLine, SUBCOMMANDS, type Subcommand } from './subcommands.ts';
import { suggestionsFor } from './suggestions.ts';

/** A plugin repeats a line for seconds, and players type far more often than servers call. */
const ANSWER_KEPT_MS = 10 * 60_000;

function fits({ argument: expected, completes }: Subcommand, argument: string): boolean {
  if (Array.isArray(completes)) return completes.includes(fold(argument));
  // `/party disband Bo` was not meant to end the party.
  return argument ? expected !== undefined : !expected?.startsWith('<');
}

export function typedCommands(
  path: CommandPath,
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
    const voice = languages.voice(locale ?? presence?.locale);

    if (waitMs)
      return [voice.line('command.flood', {}, voice.text('command.wait', { seconds: Math.ceil(waitMs / 1000) }))];
    if (!word || word === 'help') return help(voice);
    if (!subcommand) {
      // On some networks, `/party Bo` invites Bo.
      const meant = ownerId ? SUBCOMMANDS.find(({ name }) => name === 'invite') : probablyMeant(word);
      return meant ? [usage(voice, meant)] : help(voice);
    }
    if (!fits(subcommand, argument)) return [usage(voice, subcommand)];
    if (!presence) return [voice.line('command.not-reported')];

    tx.answeredId = actorId;
    return subcommand.run({ tx, queries, voice, actorId, presence }, argument);
  }

  return {
    async runCommand({ params: { playerId }, body, once }) {
      const locale = body.locale ?? undefined;
      const refresh = refreshed({ locale, permissions: body.permissions ?? undefined });
      let hasNews = false;
      const answer = await path.run(
        async (tx) => {
          const lines = await linesFor(tx, playerId, body.line, refresh, locale);
          const { presence } = tx.player(playerId);
          hasNews = refresh(presence, tx.nowUs) !== presence;
          return { status: 200, body: { messages: lines.map(serialize) } } as const;
        },
        once && { ...once, keepMs: ANSWER_KEPT_MS },
      );
      // Only now, so that neither a late repeat nor a refused key changes the player.
      if (hasNews) await applyReport(path, playerId, refresh);
      return answer;
    },

    suggest: async ({ params, query }) => ({
      status: 200,
      body: { suggestions: await suggestionsFor(queries, params.playerId, query().line) },
    }),
  };
}
