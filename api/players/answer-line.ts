// What a player reads in answer to a line that they have typed.
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import { loadAndCount } from '../../actors/plans/flood.ts';
import { plansIn, preparationsIn } from '../../actors/plans/for-senders.ts';
import { viewerFor } from '../../machines/hiding/viewer.ts';
import { isLoggingIn } from '../../machines/party/rules.ts';
import { fold, withSingleSpaces } from '../../machines/player/names.ts';
import type { Presence } from '../../machines/player/schema.ts';
import { answerTo, newsFor, wait } from './answers.ts';
import { answerToSlip, help, usableBy, usage } from './help.ts';
import { MOST_INVITES_AT_ONCE } from './invitees.ts';
import type { Languages } from './languages.ts';
import { joined, type Markup } from './markup/markup.ts';
import { argumentIn, parseLine, WORDS } from './parse-line.ts';
import { slipAmong } from './slips.ts';
import type { CommandSender, Subcommand } from './topic.ts';
import { wordsIn } from './topics/invites.ts';

const INVITE = WORDS.get('invite')?.subcommand as Subcommand;

/** A line without a `subcommand` asks for the help. */
export interface Meaning {
  readonly subcommand: Subcommand | undefined;
  readonly argument: string;
  /** The line's first word is no subcommand, and so is taken for a name to invite. */
  readonly isShorthand?: boolean;
}

export function meaningOf(typed: string): Meaning {
  const line = parseLine(typed);
  if (!line.word || line.word === 'help') return { subcommand: undefined, argument: argumentIn(line) };
  if (line.subcommand) return { subcommand: line.subcommand, argument: argumentIn(line) };
  return { subcommand: INVITE, argument: line.text, isShorthand: true };
}

function fits({ argument: expected, completes }: Subcommand, typed: string): boolean {
  const argument = fold(withSingleSpaces(typed));
  if (!argument) return !expected?.startsWith('<');
  // `/party disband Bo` was not meant to end the party.
  return Array.isArray(completes) ? completes.includes(argument) : expected !== undefined;
}

export interface Typist {
  readonly actorId: string;
  readonly clientId: string;
  /** Without it, the answer is in the language that the player's proxy has reported. */
  readonly locale?: string;
  readonly chatCommand?: string;
  /** Runs once the player is loaded and within the flood limit. It may throw to end the plan. */
  readonly checkPresence?: (presence: Presence | undefined) => void;
}

export async function answerLine(
  tx: Transaction,
  languages: Languages,
  typist: Typist,
  meaning: Meaning,
): Promise<Markup[]> {
  const [{ actorId, clientId, chatCommand }, { subcommand, argument, isShorthand = false }] = [typist, meaning];
  const count = subcommand === INVITE ? Math.min(wordsIn(argument).length, MOST_INVITES_AT_ONCE) : 1;
  subcommand?.prepare?.(preparationsIn(tx, actorId), argument);
  const { player, waitMs } = await loadAndCount(tx, actorId, subcommand?.floods ?? 'read', count);
  const [{ presence }, { rules, now }, plans, viewer] = [player, tx, plansIn(tx), viewerFor(player)];
  const say = languages.translator(typist.locale ?? presence?.locale);
  const reader = { say, chatCommand };

  if (waitMs) return [joined([say.line('command.flood'), wait(say, waitMs)])];
  typist.checkPresence?.(presence);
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
    clientId,
    tell: (outcome, name) => answerTo(sender, outcome, name),
    tellNews: (news) => newsFor(sender, news),
    slipIn(invitees) {
      const slip = slipAmong(invitees, isShorthand);
      return slip && answerToSlip(reader, slip);
    },
  };
  return subcommand.run(sender, argument);
}
