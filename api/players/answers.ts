// What a sender reads about their own command.
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import { eventView } from '../../actors/records/views.ts';
import { audienceOf } from '../../machines/party/events.ts';
import { isRefusal, type Refusal } from '../../machines/party/refusals.ts';
import { RIGHTS, type Right } from '../../machines/party/roles.ts';
import { findMember, type Member } from '../../machines/party/schema.ts';
import { inWords } from './durations.ts';
import { joined, type Markup } from './markup/markup.ts';
import type { CommandSender, Subcommand } from './topic.ts';
import { narrate } from './topics.ts';
import type { Translator } from './translator.ts';

const secondsIn = (ms: number) => Math.ceil(ms / 1000);

export const wait = (say: Translator, ms: number): Markup => say.text('command.wait', { seconds: secondsIn(ms) });

type Reader = Omit<CommandSender, 'tell'>;

function sharesParty(tx: Transaction, actorId: string, name: string): boolean {
  const { partyId } = tx.player(actorId);
  return (
    partyId !== undefined &&
    tx.loadedPlayers.some((other) => other.presence?.name === name && other.partyId === partyId)
  );
}

function standInFor(tx: Transaction): Member | undefined {
  const [{ decision } = { decision: undefined }] = tx.locked.values();
  return decision && findMember(decision.party, decision.party.standInId ?? '');
}

/** One code may be about the sender or about the player whom they named, and the words must say which. */
function refusal(
  { tx, say, actorId }: Reader,
  { actions }: Subcommand,
  { refused: code, retryAfterMs }: Refusal,
  name: string,
): Markup {
  const isAboutOther = actions.includes('invite') || actions.includes('approve');
  if (code === 'already-in-party' && sharesParty(tx, actorId, name))
    return say.line('problem.already-in-party.own', { name });
  if ((code === 'already-in-party' || code === 'party-banned') && isAboutOther)
    return say.line(`problem.${code}.other`, { name });
  if (code === 'party-full' && isAboutOther) return say.line('problem.party-full.own', { name });
  if (code === 'not-leader' && actions[0] && (RIGHTS[actions[0]] as Right).roles.includes('moderator'))
    return say.line('command.not-moderator');
  const standIn = code === 'not-leader' && actions[0] && (RIGHTS[actions[0]] as Right).standIn && standInFor(tx);
  if (standIn) return say.line('command.not-stand-in', { name: standIn.name });
  if (code === 'join-request-cooldown' && retryAfterMs)
    return say.line('problem.join-request-cooldown.wait', { name, seconds: secondsIn(retryAfterMs) });
  if (code === 'prompt-cooldown' && retryAfterMs && !isAboutOther)
    return joined([say.line('problem.prompt-cooldown.party', { name }), wait(say, retryAfterMs)]);
  if (code === 'muted' && retryAfterMs) return say.line('problem.muted.for', { time: inWords(say, retryAfterMs) });
  // A typed command has no If-Match.
  if (code === 'precondition-failed') return say.line('problem.unknown', { code });
  return joined([say.line(`problem.${code}`, { name }), retryAfterMs !== undefined && wait(say, retryAfterMs)]);
}

export function tellerFor(reader: Reader, subcommand: Subcommand): CommandSender['tell'] {
  const { tx, say, actorId: id, presence } = reader;
  let told = 0;
  return (outcome, name = '') => {
    if (isRefusal(outcome)) return [refusal(reader, subcommand, outcome, name)];
    const news = tx.decidedEvents.slice(told);
    told += news.length;
    const listener = { id, say, permissions: presence.permissions, typed: { name } };
    return news
      .filter(([event]) => audienceOf(event).includes(id))
      .flatMap(([event, origin]) => narrate({ ...eventView(event, tx.now), ...origin }, listener));
  };
}
