// Why a player is not where they want to be. The page restates no rule: it rehearses the commands that the player would
// type, and shows the answers that they would read.
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { FoundPlayer } from '../../actors/queries/search.ts';
import type { Whereabouts } from '../../actors/queries/whereabouts.ts';
import { Outage, UnreadableRecord } from '../../infra/errors.ts';
import { actingLeaderOf, may } from '../../machines/party/roles.ts';
import { findMember, type Party } from '../../machines/party/schema.ts';
import type { Person } from '../../machines/player/schema.ts';
import type { Ticket } from '../../machines/queue/schema.ts';
import { answerLine, meaningOf } from '../players/answer-line.ts';
import type { Languages } from '../players/languages.ts';
import { plainText } from '../players/markup/markup.ts';
import type { Table } from './tables.ts';

const MOST_OF_A_KIND = 5;
const LONGEST_LINE = 256;

type Question = readonly [typist: Person, line: string];

interface Situation {
  readonly player: FoundPlayer;
  readonly party: Party | undefined;
  readonly ticket?: Ticket;
  readonly whereabouts: readonly Whereabouts[];
  /** A line that the operator wants to try. */
  readonly line: string;
}

function* questionsAbout({ player, party, ticket, whereabouts, line }: Situation): Generator<Question> {
  const { wishedLine, invites, outsideOf, lastGame } = player;
  if (line) yield [player, /^\/?(party|p|pc)( |$)/i.test(line) ? line : `/party ${line}`];
  if (!player.presence) return;
  if (wishedLine) yield [player, wishedLine];
  for (const { invite } of invites.slice(0, MOST_OF_A_KIND)) yield [player, `/party accept ${invite.inviter.name}`];
  for (const other of outsideOf.slice(0, MOST_OF_A_KIND))
    yield [player, `/party request ${(actingLeaderOf(other) ?? findMember(other, other.leaderId))?.name}`];

  const leader = party && actingLeaderOf(party);
  const apart = whereabouts.filter(({ isWithLeader }) => !isWithLeader).map(({ member }) => member.id);
  if (leader && (leader.id === player.id ? apart.length > 0 : apart.includes(player.id))) yield [leader, '/party warp'];
  if (leader && apart.includes(player.id)) yield [player, '/party go'];
  if (ticket) yield [player, '/party queue'];
  else if (lastGame && player.arenas.length === 0 && (!party || may(party, player.id, 'play')))
    yield [player, `/party play ${lastGame}`];
}

async function answerTo(dispatcher: Dispatcher, languages: Languages, [{ id }, line]: Question): Promise<string> {
  const meaning = meaningOf(line);
  if (line.length > LONGEST_LINE) return `A line to try can have ${LONGEST_LINE} characters at most.`;
  // A rehearsal writes nothing, so staff's commands would show chat without an entry in the audit.
  if (meaning.subcommand?.isFor === 'staff') return "Staff's commands cannot be tried here.";
  try {
    const typist = { actorId: id, clientId: '/admin', locale: 'en' };
    const lines = await dispatcher.rehearse((tx) => answerLine(tx, languages, typist, meaning));
    return lines.map(plainText).join('\n') || 'Nothing: the command would go through.';
  } catch (error) {
    if (error instanceof Outage || error instanceof UnreadableRecord) return `It cannot be told now. ${error.message}`;
    throw error;
  }
}

export async function whatIf(dispatcher: Dispatcher, languages: Languages, situation: Situation): Promise<Table> {
  const questions = new Map([...questionsAbout(situation)].map((each) => [`${each[0].id} ${each[1]}`, each]));
  const rowOf = async (question: Question) => [
    question[0].name,
    question[1],
    await answerTo(dispatcher, languages, question),
  ];
  return [['If', 'typed now', 'they would read'], ...(await Promise.all([...questions.values()].map(rowOf)))];
}
