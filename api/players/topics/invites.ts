import type { Outcome } from '../../../actors/plans/decide.ts';
import { inviteFrom } from '../../../machines/party/held-invites.ts';
import { isRefusal, refusal } from '../../../machines/party/refusals.ts';
import type { Party } from '../../../machines/party/schema.ts';
import { fold, named, withSingleSpaces } from '../../../machines/player/names.ts';
import type { Person } from '../../../machines/player/schema.ts';
import { asText, element, joined, type Markup, serialize } from '../markup/markup.ts';
import { typeable } from '../names.ts';
import { type CommandSender, type Handler, type Narrations, type Subcommand, withOwnParty } from '../topic.ts';

export const MOST_INVITES_AT_ONCE = 10;

export const wordsIn = (text: string): string[] => withSingleSpaces(text).split(' ');

function tellOfInvite({ say, tell }: CommandSender, outcome: Outcome, { name }: Person): Markup[] {
  const isRenewal = !isRefusal(outcome) && outcome.events[0]?.type === 'party.invited' && outcome.effects.length === 0;
  return isRenewal ? [say.line('command.invite.renewed', { name })] : tell(outcome, name);
}

/** The whole text is first tried as one name, since names may hold spaces. */
export const invite: Handler = async (sender, text) => {
  const { plans, actorId, say, tell } = sender;
  const offline = (name: string) => tell(refusal('player-not-online'), name);
  const find = (name: string) => plans.findOnline(actorId, name);
  const [only, words] = [await find(text), wordsIn(text)];
  if (only) return tellOfInvite(sender, await plans.inviteOrAccept(actorId, only.id), only);
  if (words.length === 1) return offline(withSingleSpaces(text));
  if (words.length > MOST_INVITES_AT_ONCE)
    return [say.line('command.invite.too-many', { count: MOST_INVITES_AT_ONCE })];

  const lines: Markup[] = [];
  for (const word of words.filter((each, i) => words.findIndex((other) => fold(other) === fold(each)) === i)) {
    const name = word.replace(/(?<=.),$/, '');
    const target = (await find(word)) ?? (name === word ? undefined : await find(name));
    lines.push(
      ...(target ? tellOfInvite(sender, await plans.inviteAnother(actorId, target.id), target) : offline(name)),
    );
  }
  // A refusal that is about the sender is the same for each name, and is shown once.
  return [...new Map(lines.map((line) => [serialize(line), line])).values()];
};

const answerInvite =
  (type: 'accept' | 'deny'): Handler =>
  async ({ plans, viewer, say, actorId, tell }, typed) => {
    const name = withSingleSpaces(typed);
    const held = await plans.invitesOf(viewer, actorId);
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

export const invitedAs = ({ invites }: Party, typed: string) =>
  named(
    invites.map(({ target }) => target),
    typed,
  );

export const revoke = withOwnParty(async ({ plans, say, actorId, tell }, typed, party) => {
  const target = invitedAs(party, typed);
  if (!target) return [say.line('command.revoke.none', { name: withSingleSpaces(typed) })];
  const outcome = await plans.command(party.id, { type: 'revoke', actorId, targetId: target.id });
  return isRefusal(outcome) ? tell(outcome, target.name) : [say.line('command.revoke.done', { name: target.name })];
});

const fromAnInviter = { argument: '[inviter]', completes: 'inviters', floods: 'other' } as const;

export const subcommands: Subcommand[] = [
  {
    name: 'invite',
    aliases: { add: '' },
    argument: '<players>',
    completes: 'online',
    actions: ['invite', 'create'],
    floods: 'invite',
    run: invite,
  },
  { name: 'accept', ...fromAnInviter, actions: ['accept'], run: answerInvite('accept') },
  { name: 'deny', aliases: { decline: '' }, ...fromAnInviter, actions: ['deny'], run: answerInvite('deny') },
  { name: 'revoke', argument: '<player>', completes: 'invited', actions: ['revoke'], floods: 'exit', run: revoke },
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

  'party.invite-revoked': ({ payload: { targetId, targetName: name, inviterName: inviter } }, { id, say }) => [
    id === targetId ? say.line('party.invite.revoked', { inviter }) : say.line('party.invite.revoked.own', { name }),
  ],

  'invite.ended': ({ payload: { targetId, targetName: name, inviterName: inviter, reason } }, { id, say }) => [
    id === targetId
      ? say.line(`party.invite.${reason}`, { inviter })
      : say.line(`party.invite.${reason}.own`, { name }),
  ],
} satisfies Partial<Narrations>;
