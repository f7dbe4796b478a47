import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import { loadAndCount } from '../../actors/plans/flood.ts';
import { plansIn } from '../../actors/plans/for-senders.ts';
import { applyReport } from '../../actors/presence/reports.ts';
import { viewerFor } from '../../machines/hiding/viewer.ts';
import { isLoggingIn } from '../../machines/party/rules.ts';
import { fold, withSingleSpaces } from '../../machines/player/names.ts';
import { refreshed } from '../../machines/player/presence.ts';
import { clientOf } from '../access.ts';
import type { Operations } from '../rest/operation.ts';
import { answerTo, wait } from './answers.ts';
import { help, probablyMeant, usableBy, usage } from './help.ts';
import type { Languages } from './languages.ts';
import { joined, type Markup, serialize } from './markup/markup.ts';
import { argumentIn, type ParsedLine, parseLine, WORDS } from './parse-line.ts';
import { suggestionsFor } from './suggestions.ts';
import type { CommandSender, Subcommand } from './topic.ts';
import { MOST_INVITES_AT_ONCE, wordsIn } from './topics/invites.ts';

/** A plugin retries a line only for seconds, and players type far more often than servers call REST. */
const ANSWER_KEPT_MS = 10 * 60_000;

const INVITE = WORDS.get('invite')?.subcommand as Subcommand;

/** Thrown to end a plan early: the line has come with a language or permissions that differ from the stored ones. */
class SessionChanged {}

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

async function run(sender: Omit<CommandSender, 'tell'>, line: ParsedLine, subcommand: Subcommand, argument: string) {
  const { plans, say, actorId } = sender;
  if (!fits(subcommand, argument)) return [usage(say, subcommand)];
  // `/p kik Bo` must not invite Bo.
  const meant = !line.subcommand && probablyMeant(line.word);
  if (meant && !(await plans.findOnline(actorId, line.text)) && !(await plans.findOnline(actorId, line.word)))
    return [say.line('command.unknown', { name: wordsIn(line.text)[0] ?? '' }), usage(say, meant)];
  return subcommand.run({ ...sender, tell: (outcome, name) => answerTo(sender, outcome, name) }, argument);
}

export const typedCommands = (dispatcher: Dispatcher, languages: Languages): Operations<'runCommand' | 'suggest'> => ({
  async runCommand({ params: { playerId: actorId }, body, idempotency, res }) {
    const line = parseLine(body.line);
    const [subcommand, argument] = meaningOf(line);
    const count = subcommand === INVITE ? Math.min(wordsIn(argument).length, MOST_INVITES_AT_ONCE) : 1;
    const refresh = refreshed({ locale: body.locale ?? undefined, permissions: body.permissions ?? undefined });

    async function linesFor(tx: Transaction, checksSession: boolean): Promise<Markup[]> {
      const { player, waitMs } = await loadAndCount(tx, actorId, subcommand?.floods ?? 'read', count);
      const [{ presence }, { rules, now }, plans, viewer] = [player, tx, plansIn(tx), viewerFor(player)];
      const say = languages.translator(body.locale ?? presence?.locale);

      if (waitMs) return [joined([say.line('command.flood'), wait(say, waitMs)])];
      if (checksSession && refresh(presence, tx.nowUs) !== presence) throw new SessionChanged();
      if (presence && isLoggingIn(rules, presence))
        return [say.line(presence.server === undefined ? 'command.not-reported' : 'command.not-logged-in')];
      if (!subcommand) {
        const [party, games] = [await plans.partyOf(viewer, actorId), await plans.gameNames()];
        return help(say, usableBy(actorId, { presence, party }, games), Number(argument));
      }
      if (!presence) return [say.line('command.not-reported')];
      const sender = { plans, rules, now, viewer, say, actorId, presence, clientId: clientOf(res).id };
      return run(sender, line, subcommand, argument);
    }

    const attempt = (checksSession: boolean) =>
      dispatcher.run(
        async (tx) =>
          ({ status: 200, body: { messages: (await linesFor(tx, checksSession)).map(serialize) } }) as const,
        idempotency && { ...idempotency, keepMs: ANSWER_KEPT_MS },
        subcommand?.isToldByStream ? undefined : actorId,
      );
    // The session is compared only once we hold the Idempotency-Key, so that a late retry cannot change the player.
    return attempt(true).catch(async (error) => {
      if (!(error instanceof SessionChanged)) throw error;
      await dispatcher.run((tx) => applyReport(tx, actorId, refresh));
      return attempt(false);
    });
  },

  suggest: ({ params, query }) =>
    dispatcher.run(async (tx) => ({
      status: 200,
      body: { suggestions: await suggestionsFor(tx, params.playerId, query().line) },
    })),
});
