import * as plans from '../../../actors/plans/party-plans.ts';
import { fold } from '../../../actors/records/name-index.ts';
import { isRefusal } from '../../../machines/party/refusals.ts';
import { hasPermission } from '../../../machines/party/roles.ts';
import { joined } from '../markup/markup.ts';
import { type Handler, inOwnParty, msLeft, type Narrations, nameOf, type Subcommand } from '../topic.ts';

const setPublic: Handler = async (typist, word) => {
  const type = fold(word) === 'on' ? 'makePublic' : 'makePrivate';
  if (!hasPermission(typist.presence.permissions, type)) return [typist.say.line('command.public.no-permission')];
  return inOwnParty(async ({ tx, say, actorId }, _, partyId) => {
    const outcome = await plans.command(tx, partyId, { type, actorId });
    // Also if it was so already, which makes no event.
    return isRefusal(outcome)
      ? outcome
      : [say.line(outcome.party.public ? 'command.public.opened' : 'command.public.closed')];
  })(typist, word);
};

const joinOrRequest =
  (type: 'join' | 'request'): Handler =>
  ({ tx, actorId }, name) =>
    plans.joinOrRequest(tx, type, actorId, name);

const answerRequest = (type: 'approve' | 'reject') =>
  inOwnParty(({ tx, actorId }, name, partyId) => plans.answerRequest(tx, partyId, { type, actorId }, name));

export const subcommands: Subcommand[] = [
  {
    name: 'public',
    argument: '<on|off>',
    completes: ['on', 'off'],
    actions: ['makePublic', 'makePrivate'],
    floods: 'other',
    run: setPublic,
  },
  {
    name: 'request',
    argument: '<player>',
    completes: 'online',
    actions: ['request'],
    floods: 'invite',
    run: joinOrRequest('request'),
  },
  {
    name: 'join',
    argument: '<player>',
    completes: 'online',
    actions: ['join'],
    floods: 'other',
    run: joinOrRequest('join'),
  },
  {
    name: 'approve',
    argument: '<player>',
    completes: 'requesters',
    actions: ['approve'],
    floods: 'other',
    run: answerRequest('approve'),
  },
  {
    name: 'reject',
    argument: '<player>',
    completes: 'requesters',
    actions: ['reject'],
    floods: 'other',
    run: answerRequest('reject'),
  },
];

export const narrations = {
  'party.join-requested'(event, { id, say, typed }) {
    const { requesterId, requesterName: player } = event.payload;
    if (id === requesterId) {
      const name = typed?.name ?? nameOf(event, event.leaderId);
      return [say.line('command.request.sent', { name, seconds: Math.ceil(msLeft(event) / 1000) })];
    }
    return [
      joined([
        say.line('party.requested', { player }),
        say.button('party.request.accept', `/party approve ${player}`, { player }),
        say.button('party.request.deny', `/party reject ${player}`, { player }),
        say.text('party.request.hint', { player }),
      ]),
    ];
  },

  'party.join-request-answered': ({ payload: { requesterId, requesterName, outcome } }, { id, say }) => [
    id === requesterId
      ? say.line(outcome === 'accepted' ? 'party.request.accepted' : 'party.request.denied')
      : outcome === 'denied' && say.line('command.reject.done', { name: requesterName }),
  ],

  'party.visibility-changed': ({ payload }, { say }) => [say.line(payload.public ? 'party.opened' : 'party.closed')],
} satisfies Partial<Narrations>;
