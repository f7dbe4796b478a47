import { isRefusal } from '../../../machines/party/refusals.ts';
import { hasPermission, isPresent } from '../../../machines/party/roles.ts';
import { named, withSingleSpaces } from '../../../machines/player/names.ts';
import { listOf } from '../names.ts';
import {
  type Handler,
  inOwnParty,
  lineBy,
  msLeft,
  type Narrations,
  nameOf,
  type PlayerNarrations,
  type Subcommand,
  withOwnParty,
} from '../topic.ts';
import { invitedTo, revoke } from './invites.ts';

const create: Handler = async ({ plans, actorId, tell }) => tell(await plans.create(actorId));
const leave: Handler = async ({ plans, actorId, tell }) => tell(await plans.leave(actorId));
const disband = inOwnParty(async ({ plans, actorId, tell }, _, partyId) =>
  tell(await plans.command(partyId, { type: 'disband', actorId })),
);

const onMember = (type: 'kick' | 'promote' | 'mod' | 'demote') =>
  withOwnParty(async (sender, text, party) => {
    const { plans, say, actorId, tell } = sender;
    const typed = await plans.fullName(actorId, text, [...party.members, ...invitedTo(party)]);
    const target = named(party.members, typed);
    if (!target && type === 'kick' && named(invitedTo(party), typed)) return revoke(sender, typed);
    if (!target) return [say.line('command.no-member', { name: withSingleSpaces(typed) })];

    const { name } = target;
    const lines = tell(await plans.command(party.id, { type, actorId, targetId: target.id }), name);
    return lines.length > 0
      ? lines
      : [say.line(type === 'mod' ? 'command.mod.already' : 'command.demote.already', { name })];
  });

const kickOffline = inOwnParty(async ({ plans, say, actorId, tell }, _, partyId) => {
  const outcome = await plans.command(partyId, { type: 'kickAway', actorId });
  if (isRefusal(outcome)) return tell(outcome);
  const names = outcome.events.flatMap(({ type, payload }) => (type === 'party.kicked' ? payload.playerName : []));
  if (names.length > 0) return [say.line('command.kickoffline.done', { names: listOf(say, names) })];
  return [
    say.line(outcome.party.members.every(isPresent) ? 'command.kickoffline.none' : 'command.kickoffline.no-lower'),
  ];
});

const onAMember = { argument: '<player>', completes: 'members' } as const;

export const subcommands: Subcommand[] = [
  { name: 'create', suggestedFor: ['new', 'start'], actions: ['create'], floods: 'other', run: create },
  {
    name: 'leave',
    aliases: { quit: '', exit: '' },
    actions: ['leave'],
    floods: 'exit',
    prepare: (prepare) => prepare.changeOwnParty(),
    run: leave,
  },
  {
    name: 'kick',
    aliases: { remove: '', ban: '' },
    ...onAMember,
    completes: 'members-and-invited',
    actions: ['kick'],
    floods: 'exit',
    run: onMember('kick'),
  },
  { name: 'kickoffline', actions: ['kickAway'], floods: 'exit', run: kickOffline },
  {
    name: 'promote',
    aliases: { transfer: '', leader: '' },
    suggestedFor: ['rank', 'owner', 'setleader'],
    ...onAMember,
    actions: ['promote'],
    floods: 'other',
    run: onMember('promote'),
  },
  { name: 'mod', ...onAMember, actions: ['mod'], floods: 'other', run: onMember('mod') },
  {
    name: 'demote',
    aliases: { unmod: '' },
    ...onAMember,
    actions: ['demote'],
    floods: 'other',
    run: onMember('demote'),
  },
  { name: 'disband', suggestedFor: ['delete', 'dissolve', 'end'], actions: ['disband'], floods: 'exit', run: disband },
];

export const narrations = {
  'party.created': ({ cause }, { say, typed }) => [(!typed || cause === 'create') && say.line('command.created')],

  'party.joined'(event, to) {
    const [{ payload, cause, leaderId, members }, { id, say, typed }] = [event, to];
    const { playerId, playerName: player } = payload;
    // The member who approved the request reads the answer to that command instead.
    if (id !== playerId) return [!typed && lineBy(event, to, 'party.joined', { player })];
    if (typed && cause === 'join') return [say.line('command.join.done', typed)];
    if (typed && cause === 'request') return [say.line('command.request.joined', typed)];
    return [cause !== 'approve' && say.line('command.accept.done', { leader: nameOf({ members }, leaderId) })];
  },

  'members.joined'({ payload: { newcomers } }, { id, say }) {
    // A newcomer is told only about the players who joined after them.
    const names = newcomers.slice(newcomers.findIndex((each) => each.id === id) + 1).map(({ name }) => name);
    if (names.length > 1) return [say.line('party.joined.several', { names: listOf(say, names) })];
    return names.map((player) => say.line('party.joined', { player }));
  },

  'party.left': ({ payload: { playerId, playerName: player }, members, cause }, { id, say }) => [
    id === playerId
      ? cause === 'leave' && say.line('command.leave.done')
      : say.line(members.length === 1 ? 'party.left.alone' : 'party.left', { player }),
  ],

  'party.kicked'(event, to) {
    const [{ playerId, playerName: player, reason }, { id, say, typed }] = [event.payload, to];
    if (reason)
      return [id === playerId ? say.line('party.kicked.staff.self') : say.line('party.kicked.staff', { player })];
    if (typed) return [say.line('command.kick.done', { name: player })];
    return [
      id === playerId ? lineBy(event, to, 'party.kicked.self', {}) : lineBy(event, to, 'party.kicked', { player }),
    ];
  },

  'party.leader-changed'(event, { id, say, permissions, typed }) {
    const { leaderId, wasPublic = false } = event.payload;
    const player = nameOf(event, leaderId);
    const leads = id === leaderId;
    const toOthers = typed
      ? say.line('command.promote.done', { name: player })
      : say.line('party.leader-changed', { player });
    return [
      leads ? say.line('party.leader-changed.self') : toOthers,
      wasPublic && say.line('party.public-closed'),
      wasPublic && leads && hasPermission(permissions, 'makePublic') && say.line('party.public-closed.reopen'),
    ];
  },

  'party.role-changed': ({ payload: { playerId, playerName: player, role } }, { id, say }) => [
    id === playerId ? say.line(`party.role.${role}.self`) : say.line(`party.role.${role}`, { player }),
  ],

  'stand-in.began': ({ payload: { playerId, playerName: player, leaderName: leader } }, { id, say }) => [
    id === playerId ? say.line('party.stand-in.self', { leader }) : say.line('party.stand-in', { player, leader }),
  ],

  'stand-in.ended': ({ payload: { leaderName: leader }, leaderId }, { id, say }) => [
    id !== leaderId && say.line('party.stand-in.ended', { leader }),
  ],

  'party.disbanded'({ payload: { reason, formerMembers }, leaderId }, { say, typed }) {
    if (reason === 'last-member-left') return [];
    if (typed) return [say.line('command.disband.done')];
    if (reason !== 'leader') return [say.line(`party.disbanded.${reason}`)];
    return [say.line('party.disbanded', { leader: nameOf({ members: formerMembers }, leaderId) })];
  },

  'party.expiring': (event, { say }) => [say.line('party.expiring', { minutes: Math.ceil(msLeft(event) / 60_000) })],

  'party.member-away': ({ payload }, { say }) => [say.line('party.away', { player: payload.playerName })],

  'party.member-returned': ({ payload }, { id, say }) => [
    id === payload.playerId
      ? say.line('party.returned.self')
      : say.line('party.returned', { player: payload.playerName }),
  ],

  'party.members-changed'(event, to) {
    const [{ change, players }, { id, say }] = [event.payload, to];
    const [count, isAmong] = [players.length, players.some((player) => player.id === id)];
    if (change === 'kicked')
      return [isAmong ? lineBy(event, to, 'party.kicked.self', {}) : lineBy(event, to, 'party.many.kicked', { count })];
    return [
      isAmong ? change === 'returned' && say.line('party.returned.self') : say.line(`party.many.${change}`, { count }),
    ];
  },

  'player.missed'({ payload: { loss, actorName: actor } }, { say }) {
    if (actor) return [say.fullerLine('player.missed.kicked.by', 'player.missed.kicked', { actor })];
    return [say.line(`player.missed.${loss}`)];
  },

  'party.member-hidden': () => [],

  'party.member-renamed': ({ payload }, { id, say }) => [
    id !== payload.playerId &&
      say.line('party.renamed', { previous: payload.previousName, player: payload.playerName }),
  ],
} satisfies Partial<Narrations & PlayerNarrations>;
