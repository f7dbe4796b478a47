// Each typed command: the plan that it runs, which is REST's too, and the words for what came of it.

import type { Transaction } from '../../actors/dispatch/transaction.ts';
import * as plans from '../../actors/plans/party-plans.ts';
import type { Queries } from '../../actors/queries/queries.ts';
import { fold } from '../../actors/records/name-index.ts';
import { isRefusal, type Refusal, type Turn } from '../../machines/party/decision.ts';
import { type Party, type Person, type Seat, seatOf } from '../../machines/party/schema.ts';
import type { Presence } from '../../machines/player/presence.ts';
import type { Voice } from './languages.ts';
import { asText, element, type Markup, type Values } from './markup/markup.ts';
import { PUBLIC_PERMISSION } from './narrator.ts';

const MAX_CHAT_LENGTH = 256;

export interface Typist {
  readonly tx: Transaction;
  readonly queries: Queries;
  readonly voice: Voice;
  readonly actorId: string;
  readonly presence: Presence;
}

/** Gives the lines that the typist sees. */
export type Reply = (typist: Typist, argument: string) => Promise<Markup[]>;

function refusal(voice: Voice, { refused: code, retryAfterMs }: Refusal): Markup {
  if (!voice.has(`problem.${code}`)) return voice.line('problem.unknown', { code });
  const wait =
    retryAfterMs === undefined ? [] : [voice.text('command.wait', { seconds: Math.ceil(retryAfterMs / 1000) })];
  return voice.line(`problem.${code}`, {}, ...wait);
}

const tell = ({ voice }: Typist, outcome: plans.Outcome, key: string, values?: (turn: Turn) => Values): Markup[] => [
  isRefusal(outcome) ? refusal(voice, outcome) : voice.line(key, values?.(outcome)),
];

/** For the commands that are about the typist's own party, whichever that is. */
const inOwnParty =
  (reply: (typist: Typist, argument: string, partyId: string) => Promise<Markup[]>): Reply =>
  async (typist, argument) => {
    const { partyId } = typist.tx.player(typist.actorId);
    return partyId ? reply(typist, argument, partyId) : [typist.voice.line('command.no-party')];
  };

/** A typed name has lost any doubled or trailing spaces that its owner's has. */
const isCalled = ({ name }: Person, typed: string) => fold(name).trim().replaceAll(/ +/g, ' ') === fold(typed);

const memberNamed = (party: Party, name: string): Seat | undefined =>
  party.members.findLast((seat) => isCalled(seat, name));

/** A name as its owner spells it. The plan has loaded them. */
const spelled = ({ tx }: Typist, typed: string): Values => ({
  name:
    tx.loadedPlayers.findLast(({ presence }) => presence && fold(presence.name) === fold(typed))?.presence?.name ??
    typed,
});

export const create: Reply = async (typist) =>
  tell(typist, await plans.create(typist.tx, typist.actorId), 'command.created');

export const invite: Reply = async (typist, name) =>
  tell(typist, await plans.invite(typist.tx, typist.actorId, name), 'command.invite.sent', () => spelled(typist, name));

export const answerInvite =
  (type: 'accept' | 'deny'): Reply =>
  async (typist, name) => {
    const { tx, queries, voice, actorId } = typist;
    const held = await queries.invitesOf(actorId, tx);
    const fitting = name ? held.filter(({ invite }) => isCalled(invite.inviter, name)).slice(-1) : held;
    if (fitting.length > 1) {
      const choices = fitting.map(({ invite: { inviter } }) =>
        element('click', ['run_command', `/party ${type} ${inviter.name}`], [asText(inviter.name)]),
      );
      return [voice.line('command.invites.ambiguous', { names: choices.flatMap((choice) => [', ', choice]).slice(1) })];
    }
    // Also what a second click on [Accept] gets.
    if (type === 'accept' && tx.player(actorId).partyId && !fitting[0])
      return [voice.line('command.accept.already-member')];
    if (!fitting[0])
      return [name ? voice.line('command.invites.unknown', { name }) : voice.line('command.invites.none')];
    return tell(typist, await plans.answerInvite(tx, type, actorId, fitting[0].partyId), `command.${type}.done`);
  };

export const setPublic: Reply = async (typist, word) => {
  const isOpening = fold(word) === 'on';
  if (isOpening && !typist.presence.permissions?.includes(PUBLIC_PERMISSION))
    return [typist.voice.line('command.public.no-permission')];
  return inOwnParty(async ({ tx, actorId }, _, partyId) => {
    const outcome = await plans.command(tx, partyId, { type: isOpening ? 'makePublic' : 'makePrivate', actorId });
    return tell(typist, outcome, isOpening ? 'command.public.opened' : 'command.public.closed');
  })(typist, word);
};

export const approach =
  (type: 'join' | 'request'): Reply =>
  async (typist, name) => {
    const outcome = await plans.approach(typist.tx, type, typist.actorId, name);
    const isIn = !isRefusal(outcome) && seatOf(outcome.party, typist.actorId);
    const key = type === 'join' ? 'command.join.done' : isIn ? 'command.request.joined' : 'command.request.sent';
    return tell(typist, outcome, key, ({ rules }) => ({
      ...spelled(typist, name),
      seconds: Math.ceil(rules.requestTtlMs / 1000),
    }));
  };

export const answerRequest = (type: 'approve' | 'reject') =>
  inOwnParty(async (typist, name, partyId) => {
    const outcome = await plans.answerRequest(typist.tx, partyId, { type, actorId: typist.actorId }, name);
    return tell(typist, outcome, `command.${type}.done`, () => spelled(typist, name));
  });

export const leave: Reply = async (typist) =>
  tell(typist, await plans.leave(typist.tx, typist.actorId), 'command.leave.done');

export const onMember = (type: 'kick' | 'promote') =>
  inOwnParty(async (typist, name, partyId) => {
    const { party } = await typist.tx.lock(partyId);
    const target = memberNamed(party, name);
    if (!target) return [typist.voice.line('command.no-member', { name })];
    const outcome = await typist.tx.decide({ type, actorId: typist.actorId, targetId: target.id });
    return tell(typist, outcome, `command.${type}.done`, () => ({ name: target.name }));
  });

export const disband = inOwnParty(async (typist, _, partyId) =>
  tell(
    typist,
    await plans.command(typist.tx, partyId, { type: 'disband', actorId: typist.actorId }),
    'command.disband.done',
  ),
);

export const list = inOwnParty(async ({ tx, queries, voice, actorId }, _, partyId) => {
  const party = await queries.party(partyId);
  if (!party || !seatOf(party, actorId)) return [voice.line('command.no-party')];
  const whereabouts = ({ awayUntil, session }: Seat): Markup => {
    if (awayUntil !== undefined)
      return [' ', ...voice.text('command.list.away', { seconds: Math.ceil((awayUntil - tx.now) / 1000) })];
    return session?.server === undefined ? [] : [' ', ...voice.text('command.list.server', { server: session.server })];
  };
  const row = (seat: Seat) => [
    ...voice.text(seat.id === party.leaderId ? 'command.list.leader' : 'command.list.member', { name: seat.name }),
    ...whereabouts(seat),
  ];
  return [voice.line('command.list.header', { count: party.members.length }), ...party.members.map(row)];
});

/** Naming the server that the leader last left is what makes this repeat a warp that was lost. */
export const warp = inOwnParty(async (typist, _, partyId) => {
  const { server, previousServer: from } = typist.presence;
  if (server === undefined) return [typist.voice.line('command.warp.no-server')];
  const outcome = await plans.command(typist.tx, partyId, { type: 'warp', actorId: typist.actorId, server, from });
  return tell(typist, outcome, 'command.warp.done', () => ({ server }));
});

export const chat = inOwnParty(async ({ tx, voice, actorId }, message, partyId) => {
  if ([...message].length > MAX_CHAT_LENGTH) return [voice.line('command.chat.too-long', { count: MAX_CHAT_LENGTH })];
  if (message.includes('§')) return [voice.line('command.chat.section-sign')];
  const outcome = await plans.command(tx, partyId, { type: 'chat', actorId, message });
  return isRefusal(outcome) ? [refusal(voice, outcome)] : [];
});
