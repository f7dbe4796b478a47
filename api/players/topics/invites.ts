import * as plans from '../../../actors/plans/party-plans.ts';
import { asText, element, joined } from '../markup/markup.ts';
import { isCalled } from '../names.ts';
import type { Handler, Narrations, Subcommand } from '../topic.ts';

const answerInvite =
  (type: 'accept' | 'deny'): Handler =>
  async ({ tx, queries, say, actorId }, name) => {
    const held = await queries.invitesOf(actorId, tx);
    const fitting = name ? held.filter(({ invite }) => isCalled(invite.inviter, name)).slice(-1) : held;
    if (fitting.length > 1) {
      const choices = fitting.map(({ invite: { inviter } }) => [
        element('click', ['run_command', `/party ${type} ${inviter.name}`], [asText(inviter.name)]),
      ]);
      return [say.line('command.invites.ambiguous', { names: joined(choices, ', ') })];
    }
    if (fitting[0]) return plans.answerInvite(tx, type, actorId, fitting[0].partyId);
    // Also what a second click on [Accept] gets.
    if (type === 'accept' && tx.player(actorId).partyId) return [say.line('command.accept.already-member')];
    return [name ? say.line('command.invites.unknown', { name }) : say.line('command.invites.none')];
  };

export const subcommands: Subcommand[] = [
  {
    name: 'invite',
    argument: '<player>',
    completes: 'online',
    actions: ['invite', 'create'],
    floods: 'invite',
    run: ({ tx, actorId }, name) => plans.invite(tx, actorId, name),
  },
  {
    name: 'accept',
    argument: '[inviter]',
    completes: 'inviters',
    actions: ['accept'],
    floods: 'other',
    run: answerInvite('accept'),
  },
  {
    name: 'deny',
    argument: '[inviter]',
    completes: 'inviters',
    actions: ['deny'],
    floods: 'other',
    run: answerInvite('deny'),
  },
];

export const narrations = {
  'party.invited'({ payload: { targetId, targetName, inviterName: inviter } }, { id, say }) {
    if (id !== targetId) return [say.line('command.invite.sent', { name: targetName })];
    // The buttons for those who can click, and the commands for those on Bedrock, who cannot.
    return [
      joined([
        say.line('party.invited', { inviter }),
        say.button('party.invite.accept', `/party accept ${inviter}`, { inviter }),
        say.button('party.invite.deny', `/party deny ${inviter}`, { inviter }),
        say.text('party.invite.hint', { inviter }),
      ]),
    ];
  },

  'party.denied': ({ payload, leaderId }, { id, say }) => [
    id === payload.playerId
      ? say.line('command.deny.done')
      : id === leaderId && say.line('party.denied', { player: payload.playerName }),
  ],
} satisfies Partial<Narrations>;
