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
import { answerTo, newsFor, wait } from './answers.ts';
import { answerToSlip, help, usableBy, usage } from './help.ts';
import { MOST_INVITES_AT_ONCE } from './invitees.ts';
import type { Languages } from './languages.ts';
import { joined, type Markup, serializeLines } from './markup/markup.ts';
import { argumentIn, type ParsedLine, parseLine, WORDS } from './parse-line.ts';
import { slipAmong } from './slips.ts';
import { suggestionsFor } from './suggestions.ts';
import type { CommandSender, Subcommand } from './topic.ts';
import { wordsIn } from './topics/invites.ts';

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
      const reader = { say, chatCommand: body.chatCommand ?? undefined };

      if (waitMs) return [joined([say.line('command.flood'), wait(say, waitMs)])];
      if (checksSession && refresh(presence, tx.nowUs) !== presence) throw new SessionChanged();
      if (presence && isLoggingIn(rules, presence))
        return [say.line(presence.server === undefined ? 'command.not-reported' : 'command.not-logged-in')];
      if (!subcommand) {
        const [party, games] = [await plans.partyOf(viewer, actorId), await plans.gameNames()];
        return help(reader, usableBy(player, party, games), Number(argument));
      }
      if (!presence) return [say.line('command.not-reported')];
      if (!fits(subcommand, argument)) return [usage(reader, subcommand)];
      const sender: CommandSender = {
        plans,
        rules,
        now,
        viewer,
        say,
        actorId,
        presence,
        lastGame: player.lastGame,
        clientId: clientOf(res).id,
        tell: (outcome, name) => answerTo(sender, outcome, name),
        tellNews: (news) => newsFor(sender, news),
        slipIn(invitees) {
          const slip = slipAmong(invitees, !line.subcommand);
          return slip && answerToSlip(reader, slip);
        },
      };
      return subcommand.run(sender, argument);
    }

    const attempt = (checksSession: boolean) =>
      dispatcher.run(
        async (tx) => ({ status: 200, body: { messages: serializeLines(await linesFor(tx, checksSession)) } }) as const,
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
