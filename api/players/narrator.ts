// What each player is told about each thing that happens. Giving nothing tells them nothing.
import type { Origin } from '../../actors/records/log-entries.ts';
import type { Schemas } from '../../actors/records/views.ts';
import type { FactType, Payloads } from '../../machines/party/decision.ts';
import type { Voice } from './languages.ts';
import type { Markup } from './markup/markup.ts';
import { serverText } from './markup/server-text.ts';

export const PUBLIC_PERMISSION = 'quelea.party.public';

export interface Listener {
  readonly id: string;
  readonly voice: Voice;
  readonly permissions: readonly string[] | undefined;
}

/** A fact as the log has it, where times are text. */
export type Told<Type extends FactType> = Omit<Schemas['Event'], 'payload'> &
  Origin & { payload: { [Field in keyof Payloads[Type]]: Field extends 'expiresAt' ? string : Payloads[Type][Field] } };

type Narration<Type extends FactType> = (fact: Told<Type>, to: Listener) => Markup | false;

const msLeft = ({ payload, occurredAt }: Told<'party.expiring'>) =>
  Date.parse(payload.expiresAt) - Date.parse(occurredAt);

/** The buttons for those who can click, and the commands for those on Bedrock, who cannot. */
function prompt(
  voice: Voice,
  key: string,
  buttons: string,
  commands: [yes: string, no: string],
  values: Record<string, string>,
): Markup {
  const [yes, no] = [
    voice.button(`${buttons}.accept`, commands[0], values),
    voice.button(`${buttons}.deny`, commands[1], values),
  ];
  return voice.line(key, values, yes, no, voice.text(`${buttons}.hint`, values));
}

export const NARRATIONS: { [Type in FactType]: Narration<Type> } = {
  'party.created': (_, { voice }) => voice.line('command.created'),

  'party.invited': ({ payload: { targetId, targetName, inviterName: inviter } }, { id, voice }) =>
    id === targetId
      ? prompt(voice, 'party.invited', 'party.invite', [`/party accept ${inviter}`, `/party deny ${inviter}`], {
          inviter,
        })
      : voice.line('command.invite.sent', { name: targetName }),

  'party.denied': ({ payload, leaderId }, { id, voice }) =>
    id === payload.playerId
      ? voice.line('command.deny.done')
      : id === leaderId && voice.line('party.denied', { player: payload.playerName }),

  'party.joined': ({ payload, cause }, { id, voice }) =>
    id === payload.playerId
      ? cause !== 'approve' && voice.line('command.accept.done')
      : voice.line('party.joined', { player: payload.playerName }),

  'party.left': ({ payload, members }, { id, voice }) =>
    id === payload.playerId
      ? payload.reason === 'leave' && voice.line('command.leave.done')
      : voice.line(members.length === 1 ? 'party.left.alone' : 'party.left', { player: payload.playerName }),

  'party.kicked': ({ payload }, { id, voice }) =>
    id === payload.playerId
      ? voice.line('party.kicked.self')
      : voice.line('party.kicked', { player: payload.playerName }),

  'party.leader-changed'({ payload, members }, { id, voice, permissions }) {
    if (id !== payload.leaderId) {
      return voice.line('party.leader-changed', {
        player: members.find((member) => member.id === payload.leaderId)?.name ?? '',
      });
    }
    const closed = [
      'party.leader-changed.closed',
      ...(permissions?.includes(PUBLIC_PERMISSION) ? ['party.leader-changed.reopen'] : []),
    ];
    return voice.line(
      'party.leader-changed.self',
      {},
      ...(payload.wasPublic ? closed.map((key) => voice.text(key)) : []),
    );
  },

  'party.disbanded': ({ payload: { reason } }, { voice }) =>
    reason !== 'last-member-left' &&
    voice.line(reason === 'expired-alone' ? 'party.disbanded.expired-alone' : 'party.disbanded'),

  'party.expiring': (fact, { voice }) => voice.line('party.expiring', { minutes: Math.ceil(msLeft(fact) / 60_000) }),

  'party.chat': ({ payload }, { voice }) =>
    voice.text('party.chat', { sender: payload.senderName, message: payload.message }),

  'party.join-requested'(fact, { id, voice }) {
    const { requesterId, requesterName: player } = fact.payload;
    if (id !== requesterId)
      return prompt(
        voice,
        'party.requested',
        'party.request',
        [`/party approve ${player}`, `/party reject ${player}`],
        { player },
      );
    const name = fact.members.find((member) => member.id === fact.leaderId)?.name ?? '';
    return voice.line('command.request.sent', { name, seconds: Math.ceil(msLeft(fact) / 1000) });
  },

  'party.join-request-answered': ({ payload: { requesterId, requesterName, outcome } }, { id, voice }) =>
    id === requesterId
      ? voice.line(outcome === 'accepted' ? 'party.request.accepted' : 'party.request.denied')
      : outcome === 'denied' && voice.line('command.reject.done', { name: requesterName }),

  'party.visibility-changed': ({ payload }, { voice }) => voice.line(payload.public ? 'party.opened' : 'party.closed'),

  'party.member-away': ({ payload }, { voice }) => voice.line('party.away', { player: payload.playerName }),

  'party.member-returned': ({ payload }, { id, voice }) =>
    id === payload.playerId
      ? voice.line('party.returned.self')
      : voice.line('party.returned', { player: payload.playerName }),

  'party.member-renamed': ({ payload }, { id, voice }) =>
    id !== payload.playerId &&
    voice.line('party.renamed', { previous: payload.previousName, player: payload.playerName }),

  // Those who follow are told by the summons. For those who play on, a warp is nothing.
  'party.warp': () => false,

  'follow.summoned': ({ payload }, { voice }) => voice.line('party.warp.following', { server: payload.server }),

  'follow.failed': ({ payload: { playerId, server, reason, detail, detailArguments } }, { id, voice }) =>
    id === playerId &&
    voice.line(
      `party.warp.${reason}`,
      { server },
      ...(detail ? [voice.text('party.warp.reason', { reason: serverText(detail, detailArguments) })] : []),
    ),

  'follow.reported': ({ payload, leaderId }, { id, voice }) =>
    id === leaderId &&
    voice.line('party.warp.stayed-behind', { names: payload.playerNames.join(', '), server: payload.server }),
};
