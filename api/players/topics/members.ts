import * as plans from '../../../actors/plans/party-plans.ts';
import { hasPermission } from '../../../machines/party/roles.ts';
import { type Seat, seatOf } from '../../../machines/party/schema.ts';
import { joined, type Markup } from '../markup/markup.ts';
import { isCalled } from '../names.ts';
import { inOwnParty, msLeft, type Narrations, nameOf, type Subcommand } from '../topic.ts';

const onMember = (type: 'kick' | 'promote') =>
  inOwnParty(async ({ tx, say, actorId }, name, partyId) => {
    const target = (await tx.lock(partyId)).party.members.findLast((seat) => isCalled(seat, name));
    return target ? tx.decide({ type, actorId, targetId: target.id }) : [say.line('command.no-member', { name })];
  });

const list = inOwnParty(async ({ tx, queries, say, actorId }, _, partyId) => {
  const party = await queries.party(partyId);
  if (!party || !seatOf(party, actorId)) return [say.line('command.no-party')];
  const row = ({ id, name, awayUntil, session }: Seat): Markup =>
    joined([
      say.text(id === party.leaderId ? 'command.list.leader' : 'command.list.member', { name }),
      awayUntil !== undefined && say.text('command.list.away', { seconds: Math.ceil((awayUntil - tx.now) / 1000) }),
      session?.server !== undefined && say.text('command.list.server', { server: session.server }),
    ]);
  return [say.line('command.list.header', { count: party.members.length }), ...party.members.map(row)];
});

export const subcommands: Subcommand[] = [
  { name: 'create', actions: ['create'], floods: 'other', run: ({ tx, actorId }) => plans.create(tx, actorId) },
  { name: 'leave', actions: ['leave'], floods: 'exit', run: ({ tx, actorId }) => plans.leave(tx, actorId) },
  {
    name: 'kick',
    argument: '<player>',
    completes: 'members',
    actions: ['kick'],
    floods: 'exit',
    run: onMember('kick'),
  },
  {
    name: 'promote',
    argument: '<player>',
    completes: 'members',
    actions: ['promote'],
    floods: 'other',
    run: onMember('promote'),
  },
  {
    name: 'disband',
    actions: ['disband'],
    floods: 'exit',
    run: inOwnParty(({ tx, actorId }, _, partyId) => plans.command(tx, partyId, { type: 'disband', actorId })),
  },
  { name: 'list', actions: ['leave'], floods: 'read', run: list },
];

export const narrations = {
  'party.created': ({ cause }, { say, typed }) => [(!typed || cause === 'create') && say.line('command.created')],

  'party.joined'({ payload: { playerId, playerName: player }, cause }, { id, say, typed }) {
    if (id !== playerId)
      return [typed ? say.line('command.approve.done', { name: player }) : say.line('party.joined', { player })];
    if (typed && cause === 'join') return [say.line('command.join.done', typed)];
    if (typed && cause === 'request') return [say.line('command.request.joined', typed)];
    return [cause !== 'approve' && say.line('command.accept.done')];
  },

  'party.left': ({ payload: { playerId, playerName: player, reason }, members }, { id, say }) => [
    id === playerId
      ? reason === 'leave' && say.line('command.leave.done')
      : say.line(members.length === 1 ? 'party.left.alone' : 'party.left', { player }),
  ],

  'party.kicked'({ payload: { playerId, playerName: player } }, { id, say, typed }) {
    if (typed) return [say.line('command.kick.done', { name: player })];
    return [id === playerId ? say.line('party.kicked.self') : say.line('party.kicked', { player })];
  },

  'party.leader-changed'(event, { id, say, permissions, typed }) {
    const { leaderId, wasPublic } = event.payload;
    const player = nameOf(event, leaderId);
    if (typed) return [say.line('command.promote.done', { name: player })];
    if (id !== leaderId) return [say.line('party.leader-changed', { player })];
    return [
      joined([
        say.line('party.leader-changed.self'),
        wasPublic && say.text('party.leader-changed.closed'),
        wasPublic && hasPermission(permissions, 'makePublic') && say.text('party.leader-changed.reopen'),
      ]),
    ];
  },

  'party.disbanded'({ payload: { reason } }, { say, typed }) {
    if (reason === 'last-member-left') return [];
    if (typed) return [say.line('command.disband.done')];
    return [say.line(reason === 'expired-alone' ? 'party.disbanded.expired-alone' : 'party.disbanded')];
  },

  'party.expiring': (event, { say }) => [say.line('party.expiring', { minutes: Math.ceil(msLeft(event) / 60_000) })],

  'party.member-away': ({ payload }, { say }) => [say.line('party.away', { player: payload.playerName })],

  'party.member-returned': ({ payload }, { id, say }) => [
    id === payload.playerId
      ? say.line('party.returned.self')
      : say.line('party.returned', { player: payload.playerName }),
  ],

  'party.member-renamed': ({ payload }, { id, say }) => [
    id !== payload.playerId &&
      say.line('party.renamed', { previous: payload.previousName, player: payload.playerName }),
  ],
} satisfies Partial<Narrations>;
