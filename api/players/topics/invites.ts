import * as plans from '../../../actors/plans/party-plans.ts';
import type { HeldInvite } from '../../../actors/queries/queries.ts';
import { withSingleSpaces } from '../../../actors/records/name-index.ts';
import { FIELD } from '../../../actors/records/records.ts';
import { isRefusal } from '../../../machines/party/refusals.ts';
import { isPresent, may } from '../../../machines/party/roles.ts';
import { findMember, type Member } from '../../../machines/party/schema.ts';
import type { Person } from '../../../machines/player/schema.ts';
import { asText, element, joined, type Markup, serialize } from '../markup/markup.ts';
import { findOnline, named, typeable } from '../names.ts';
import { type CommandSender, type Handler, inOwnParty, type Narrations, type Subcommand } from '../topic.ts';

export const MOST_INVITES_AT_ONCE = 10;

export const TYPED = { evenIfAlone: true, isTyped: true };

export const wordsIn = (text: string): string[] => withSingleSpaces(text).split(' ');

const isSeenOnline = (member: Member) => isPresent(member) && !member.hidden;

/** The invite from the player of that name, or else from their party. */
export function inviteFrom(held: readonly HeldInvite[], typed: string): HeldInvite | undefined {
  const inviter = named(
    held.map(({ invite }) => invite.inviter),
    typed,
  );
  return held.findLast(({ invite, party }) =>
    inviter ? invite.inviter === inviter : named(party.members.filter(isSeenOnline), typed),
  );
}

export async function accept(
  { tx, queries, actorId, say, tell }: CommandSender,
  { party, invite: { inviter } }: HeldInvite,
): Promise<Markup[]> {
  const outcome = await plans.accept(tx, actorId, party.id, TYPED);
  const lines = tell(outcome, inviter.name);
  if (!isRefusal(outcome)) return lines;
  // The inviter may have accepted the sender's own invite a moment ago.
  const { party: own } = await queries.situationOf(actorId, tx);
  if (own && findMember(own, inviter.id)) return [say.line('problem.already-in-party.own', { name: inviter.name })];
  return outcome.refused === 'already-in-party' ? [joined([...lines, say.text('command.accept.leave-first')])] : lines;
}

/** If the target is alone and has invited the sender, both want the same, and a second invite would only stand in the way. */
async function crossingInvite(
  { tx, queries, actorId }: CommandSender,
  target: Person,
): Promise<HeldInvite | undefined> {
  await tx.load({ players: [target.id] });
  const [{ partyId: theirs }, { invitedTo }] = [tx.player(target.id), tx.player(actorId)];
  if (!theirs) return undefined;
  if (!invitedTo.includes(theirs)) {
    // Of two that cross on their way, the second is tried again, and then finds the first.
    tx.expect([['HEXISTS', tx.store.keys.player(actorId), FIELD.invite(theirs)], '0']);
    return undefined;
  }
  const { party: own } = await queries.situationOf(actorId, tx);
  const hasOthers = own && (own.members.length > 1 || own.invites.some((open) => open.target.id !== target.id));
  const held = hasOthers ? [] : await queries.invitesOf(actorId, tx);
  return held.find(({ party }) => party.id === theirs && party.members.length === 1);
}

async function inviteOne({ tx, actorId, say, tell }: CommandSender, target: Person): Promise<Markup[]> {
  const { name } = target;
  const outcome = await plans.invitePlayer(tx, actorId, target.id, TYPED);
  const lines = tell(outcome, name);
  return isRefusal(outcome) || plans.hasPrompted(outcome, target.id)
    ? lines
    : [say.line('command.invite.renewed', { name })];
}

/** The whole text is first tried as one name, since names may hold spaces. */
export const invite: Handler = async (sender, text) => {
  const { say, tell } = sender;
  const offline = (name: string) => tell({ refused: 'player-not-online' }, name);
  const [only, words] = [await findOnline(sender, text), wordsIn(text)];
  if (only) {
    const crossing = await crossingInvite(sender, only);
    return crossing ? accept(sender, crossing) : inviteOne(sender, only);
  }
  if (words.length === 1) return offline(withSingleSpaces(text));
  if (words.length > MOST_INVITES_AT_ONCE)
    return [say.line('command.invite.too-many', { count: MOST_INVITES_AT_ONCE })];

  const lines: Markup[] = [];
  for (const word of words.filter(
    (each, i) => words.findIndex((other) => other.toLowerCase() === each.toLowerCase()) === i,
  )) {
    const name = word.replace(/(?<=.),$/, '');
    const target = (await findOnline(sender, word)) ?? (name === word ? undefined : await findOnline(sender, name));
    lines.push(...(target ? await inviteOne(sender, target) : offline(name)));
  }
  // A refusal that is about the sender is the same for each name.
  return [...new Map(lines.map((line) => [serialize(line), line])).values()];
};

const answerInvite =
  (type: 'accept' | 'deny'): Handler =>
  async (sender, typed) => {
    const { tx, queries, say, actorId, tell } = sender;
    const name = withSingleSpaces(typed);
    const held = await queries.invitesOf(actorId, tx);
    if (!name && held.length > 1) {
      const choices = held.map(({ invite: { inviter } }) => [
        element('click', ['run_command', `/party ${type} ${typeable(inviter.name)}`], [asText(inviter.name)]),
      ]);
      return [say.line('command.invites.ambiguous', { names: joined(choices, say.separators.names) })];
    }
    const chosen = name ? inviteFrom(held, typed) : held[0];
    if (chosen)
      return type === 'accept' ? accept(sender, chosen) : tell(await plans.deny(tx, actorId, chosen.party.id));

    // What a second click on [Accept] gets.
    const { party } = await queries.situationOf(actorId, tx);
    const isIn = party && party.members.length > 1 && (!name || named(party.members, typed));
    if (type === 'accept' && isIn) return [say.line('command.accept.already-member')];
    return [name ? say.line('command.invites.unknown', { name }) : say.line('command.invites.none')];
  };

export const revoke = inOwnParty(async ({ tx, say, actorId, tell }, typed, partyId) => {
  const { party } = await tx.lock(partyId);
  const target = named(
    party.invites.map((open) => open.target),
    typed,
  );
  if (!target) return [say.line('command.revoke.none', { name: withSingleSpaces(typed) })];
  const outcome = await tx.decide(partyId, { type: 'revoke', actorId, targetId: target.id });
  if (isRefusal(outcome))
    return outcome.refused === 'not-leader' && findMember(party, actorId)
      ? [say.line(may(party, actorId, 'revoke') ? 'command.revoke.not-own' : 'command.not-moderator')]
      : tell(outcome);
  return [say.line('command.revoke.done', { name: target.name })];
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
    // The buttons for those who can click, and the commands for those on Bedrock, who cannot.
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
