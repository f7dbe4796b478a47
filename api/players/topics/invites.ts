import type { Outcome } from '../../../actors/plans/decide.ts';
import { inviteFrom, invitersOf } from '../../../machines/party/held-invites.ts';
import { isRefusal, refusal } from '../../../machines/party/refusals.ts';
import type { Party } from '../../../machines/party/schema.ts';
import { named, withSingleSpaces } from '../../../machines/player/names.ts';
import type { Person } from '../../../machines/player/schema.ts';
import { firstReadingsOf, inviteesIn, MOST_INVITES_AT_ONCE, withoutRepeats } from '../invitees.ts';
import { asText, element, joined, type Markup, serialize } from '../markup/markup.ts';
import { typeable } from '../names.ts';
import { type CommandSender, type Handler, lineBy, type Narrations, type Subcommand, withOwnParty } from '../topic.ts';

export const wordsIn = (text: string): string[] => withSingleSpaces(text).split(' ');

async function tellOfInvite({ plans, actorId, say, tell }: CommandSender, outcome: Outcome, { id, name }: Person) {
  if (isRefusal(outcome)) await plans.noteWish(actorId, { command: 'invite', targetId: id });
  const isRenewal = !isRefusal(outcome) && outcome.events[0]?.type === 'party.invited' && outcome.effects.length === 0;
  return isRenewal ? [say.line('command.invite.renewed', { name })] : tell(outcome, name);
}

const invite: Handler = async (sender, text) => {
  const { plans, actorId, say, tell, slipIn } = sender;
  const invitees = await inviteesIn(sender, text);
  const slip = slipIn(invitees);
  if (slip) return slip;
  if (invitees.length > MOST_INVITES_AT_ONCE)
    return [say.line('command.invite.too-many', { count: MOST_INVITES_AT_ONCE })];

  const send = invitees.length === 1 ? plans.inviteOrAccept : plans.inviteAnother;
  const lines: Markup[] = [];
  for (const { name, target } of withoutRepeats(invitees))
    lines.push(
      ...(target
        ? await tellOfInvite(sender, await send(actorId, target.id), target)
        : tell(refusal('player-not-online'), name)),
    );
  // A refusal that is about the sender is the same for each name, and is shown once.
  return [...new Map(lines.map((line) => [serialize(line), line])).values()];
};

const answerInvite =
  (type: 'accept' | 'deny'): Handler =>
  async ({ plans, viewer, say, actorId, tell }, text) => {
    const held = await plans.invitesOf(viewer, actorId);
    const typed = await plans.fullName(actorId, text, invitersOf(held));
    const name = withSingleSpaces(text);
    if (!name && held.length > 1) {
      const choices = held.map(({ invite: { inviter } }) => [
        element('click', ['run_command', `/party ${type} ${typeable(inviter.name)}`], [asText(inviter.name)]),
      ]);
      return [say.line('command.invites.ambiguous', { names: joined(choices, say.separators.names) })];
    }
    const chosen = name ? inviteFrom(held, typed) : held[0];
    if (chosen)
      return tell(await (type === 'accept' ? plans.acceptHeld(actorId, chosen) : plans.deny(actorId, chosen.party.id)));

    // A second click on [Accept] gets here.
    const party = await plans.partyOf(viewer, actorId);
    const isIn = party && party.members.length > 1 && (!name || named(party.members, typed));
    if (type === 'accept' && isIn) return [say.line('command.accept.already-member')];
    return [name ? say.line('command.invites.unknown', { name }) : say.line('command.invites.none')];
  };

export const invitedTo = ({ invites }: Party): Person[] => invites.map(({ target }) => target);

export const revoke = withOwnParty(async ({ plans, say, actorId, tell }, typed, party) => {
  const target = named(invitedTo(party), await plans.fullName(actorId, typed, invitedTo(party)));
  if (!target) return [say.line('command.revoke.none', { name: withSingleSpaces(typed) })];
  const outcome = await plans.command(party.id, { type: 'revoke', actorId, targetId: target.id });
  return isRefusal(outcome) ? tell(outcome, target.name) : [say.line('command.revoke.done', { name: target.name })];
});

const fromAnInviter = {
  argument: '[inviter]',
  completes: 'inviters',
  floods: 'other',
  prepare: (prepare) => prepare.answerToInvite(),
} satisfies Partial<Subcommand>;

export const subcommands: Subcommand[] = [
  {
    name: 'invite',
    aliases: { add: '' },
    suggestedFor: ['unban', 'unkick', 'pardon'],
    argument: '<players>',
    completes: 'online',
    actions: ['invite', 'create'],
    floods: 'invite',
    prepare: (prepare, text) => prepare.names(firstReadingsOf(text).map(({ name }) => name)),
    run: invite,
  },
  { name: 'accept', ...fromAnInviter, actions: ['accept'], run: answerInvite('accept') },
  {
    name: 'deny',
    aliases: { decline: '' },
    suggestedFor: ['refuse'],
    ...fromAnInviter,
    actions: ['deny'],
    run: answerInvite('deny'),
  },
  {
    name: 'revoke',
    aliases: { uninvite: '' },
    suggestedFor: ['disinvite', 'withdraw'],
    argument: '<player>',
    completes: 'invited',
    actions: ['revoke'],
    floods: 'exit',
    run: revoke,
  },
];

export const narrations = {
  'party.invited'({ payload: { inviterId, targetId, targetName: name, inviterName: inviter } }, { id, say }) {
    if (id === inviterId) return [say.line('command.invite.sent', { name })];
    if (id !== targetId) return [say.line('party.invited.other', { inviter, name })];
    // Bedrock players cannot click, so the commands are spelled out beside the buttons.
    const typed = typeable(inviter);
    return [
      joined([
        say.line('party.invited', { inviter }),
        say.button('party.invite.accept', `/party accept ${typed}`, { inviter }),
        say.button('party.invite.deny', `/party deny ${typed}`, { inviter }),
        say.button('party.ignore', `/party ignore ${typed}`, { name: inviter }),
        say.text('party.invite.hint', { inviter: typed }),
      ]),
    ];
  },

  'party.denied': ({ payload }, { id, say }) => [
    id === payload.playerId
      ? say.line('command.deny.done', { inviter: payload.inviterName })
      : say.line('party.denied', { player: payload.playerName }),
  ],

  'party.invite-revoked'(event, to) {
    const { targetId, targetName: name, inviterId, inviterName: inviter } = event.payload;
    if (to.id !== targetId) return [lineBy(event, to, 'party.invite.revoked.own', { name })];
    if (event.by?.id !== inviterId) return [lineBy(event, to, 'party.invite.revoked', { inviter })];
    return [to.say.fullerLine('party.invite.revoked.by-inviter', 'party.invite.revoked', { inviter })];
  },

  'invite.ended': ({ payload: { targetId, targetName: name, inviterName: inviter, reason } }, { id, say }) => [
    id === targetId
      ? say.line(`party.invite.${reason}`, { inviter })
      : say.line(`party.invite.${reason}.own`, { name }),
  ],
} satisfies Partial<Narrations>;
