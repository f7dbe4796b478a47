import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import { loadAndCount } from '../../actors/plans/flood.ts';
import type { Proxies } from '../../actors/presence/proxies.ts';
import type { Queries } from '../../actors/queries/queries.ts';
import { fold, withSingleSpaces } from '../../actors/records/name-index.ts';
import { isUnproven, type Rules } from '../../machines/party/rules.ts';
import { refreshed } from '../../machines/player/presence.ts';
import { clientOf } from '../access.ts';
import type { Operations } from '../rest/operation.ts';
import { tellerFor, wait } from './answers.ts';
import { help, probablyMeant, usableBy, usage } from './help.ts';
import type { Languages } from './languages.ts';
import { joined, type Markup, serialize } from './markup/markup.ts';
import { findOnline } from './names.ts';
import { argumentIn, type ParsedLine, parseLine, WORDS } from './parse-line.ts';
import { suggestionsFor } from './suggestions.ts';
import type { CommandSender, Subcommand } from './topic.ts';
import { MOST_INVITES_AT_ONCE, wordsIn } from './topics/invites.ts';

/** A plugin repeats a line for seconds, and players type far more often than servers call. */
const ANSWER_KEPT_MS = 10 * 60_000;

const INVITE = WORDS.get('invite')?.subcommand as Subcommand;

/** Ends a line's plan early: it has brought a language or permissions that the player is not known to have. */
class SessionChanged {}

export interface TypedCommandParts {
  readonly dispatcher: Dispatcher;
  readonly proxies: Proxies;
  readonly queries: Queries;
  readonly languages: Languages;
  readonly rules: Rules;
}

function fits({ argument: expected, completes }: Subcommand, typed: string): boolean {
  const argument = fold(withSingleSpaces(typed));
  if (!argument) return !expected?.startsWith('<');
  // `/party disband Bo` was not meant to end the party.
  return Array.isArray(completes) ? completes.includes(argument) : expected !== undefined;
}

/** A word that is no subcommand is a name to invite. */
const meaningOf = (line: ParsedLine): [Subcommand | undefined, argument: string] =>
  !line.word || line.word === 'help'
    ? [undefined, argumentIn(line)]
    : line.subcommand
      ? [line.subcommand, argumentIn(line)]
      : [INVITE, line.text];

async function run(
  reader: Omit<CommandSender, 'tell'>,
  line: ParsedLine,
  subcommand: Subcommand,
  argument: string,
): Promise<Markup[]> {
  const { tx, say, actorId } = reader;
  if (!fits(subcommand, argument)) return [usage(say, subcommand)];
  // `/p kik Bo` must not invite Bo.
  const meant = !line.subcommand && probablyMeant(line.word);
  if (meant && !(await findOnline(reader, line.text)) && !(await findOnline(reader, line.word)))
    return [say.line('command.unknown', { name: wordsIn(line.text)[0] ?? '' }), usage(say, meant)];
  tx.answeredId = actorId;
  return subcommand.run({ ...reader, tell: tellerFor(reader, subcommand) }, argument);
}

export function typedCommands({
  dispatcher,
  proxies,
  queries,
  languages,
  rules,
}: TypedCommandParts): Operations<'runCommand' | 'suggest'> {
  async function linesFor(
    tx: Transaction,
    { actorId, clientId }: Pick<CommandSender, 'actorId' | 'clientId'>,
    typed: string,
    locale: string | undefined,
    checkForNews: () => void,
  ): Promise<Markup[]> {
    const line = parseLine(typed);
    const [subcommand, argument] = meaningOf(line);
    const count = subcommand === INVITE ? Math.min(wordsIn(argument).length, MOST_INVITES_AT_ONCE) : 1;
    const waitMs = await loadAndCount(tx, actorId, subcommand?.floods ?? 'read', count);
    const { presence } = tx.player(actorId);
    const say = languages.translator(locale ?? presence?.locale);

    if (waitMs) return [joined([say.line('command.flood'), wait(say, waitMs)])];
    checkForNews();
    if (presence && isUnproven(rules, presence.server, presence.connectionId !== undefined))
      return [say.line(presence.server === undefined ? 'command.not-reported' : 'command.not-logged-in')];
    if (!subcommand) {
      const [situation, games] = await Promise.all([queries.situationOf(actorId, tx), queries.gameNames()]);
      return help(say, usableBy(actorId, situation, games), Number(argument));
    }
    if (!presence) return [say.line('command.not-reported')];
    return run({ tx, queries, say, actorId, clientId, presence }, line, subcommand, argument);
  }

  return {
    async runCommand({ params: { playerId }, body, idempotency, res }) {
      const sender = { actorId: playerId, clientId: clientOf(res).id };
      const locale = body.locale ?? undefined;
      const refresh = refreshed({ locale, permissions: body.permissions ?? undefined });
      const attempt = (mindsNews: boolean) =>
        dispatcher.run(
          async (tx) => {
            const lines = await linesFor(tx, sender, body.line, locale, () => {
              const { presence } = tx.player(playerId);
              if (mindsNews && refresh(presence, tx.nowUs) !== presence) throw new SessionChanged();
            });
            return { status: 200, body: { messages: lines.map(serialize) } } as const;
          },
          idempotency && { ...idempotency, keepMs: ANSWER_KEPT_MS },
        );

      // The news is only found once the key is ours, so neither a late repeat nor a refused key changes the player.
      return attempt(true).catch(async (error) => {
        if (!(error instanceof SessionChanged)) throw error;
        await proxies.refresh(playerId, refresh);
        return attempt(false);
      });
    },

    suggest: async ({ params, query }) => ({
      status: 200,
      body: { suggestions: await suggestionsFor(queries, rules, params.playerId, query().line) },
    }),
  };
}
