import { detail, type Message } from './commands.ts';
import type { Turn } from './decision.ts';
import { cooldownOf, inviteFor, MAX_PENDING, requestFrom, seatOf } from './schema.ts';
import { summonsTo } from './topics/following.ts';
import { graceMs } from './topics/seats.ts';

const when =
  (holds: (turn: Turn, message: Message) => boolean) =>
  ({ context, event }: { context: Turn; event: Message }) =>
    holds(context, event);

const actorId = (message: Message) => detail(message, 'actorId');
const guestId = (message: Message) => detail(message, 'guest').id;
const guestIfOnline = (message: Message) => ('guest' in message ? message.guest : undefined);

/** Every question that the statechart asks. */
export const guards = {
  versionIsStale: when(
    ({ party }, message) => 'ifMatch' in message && message.ifMatch?.includes(party.version) === false,
  ),
  fromLeader: when(({ party }, message) => actorId(message) === party.leaderId),
  notFromLeader: when(({ party }, message) => actorId(message) !== party.leaderId),
  notFromMember: when(({ party }, message) => !seatOf(party, actorId(message))),
  actorIsAway: when(({ party }, message) => seatOf(party, actorId(message))?.awayUntil !== undefined),
  nameDiffers: when(({ party }, message) => seatOf(party, actorId(message))?.name !== detail(message, 'name')),
  founderIsInAParty: when((_, message) => detail(message, 'founder').inAParty),

  wasSummonedThere: when(
    ({ party, now }, message) =>
      summonsTo(seatOf(party, actorId(message)), detail(message, 'server'), now) !== undefined,
  ),
  leaderChoseToMove: when(
    ({ party }, message) =>
      message.type === 'move' && message.actorId === party.leaderId && message.isByChoice && message.from !== undefined,
  ),

  targetsSelf: when((_, message) => detail(message, 'targetId') === actorId(message)),
  targetIsNoMember: when(({ party }, message) => !seatOf(party, detail(message, 'targetId'))),
  invitesSelf: when((_, message) => guestId(message) === actorId(message)),
  asksSelf: when((_, message) => guestId(message) === detail(message, 'targetId')),

  guestIsOffline: when((_, message) => !guestIfOnline(message)),
  // A member may lack their link to us, between a torn commit and its repair.
  guestIsInAParty: when(({ party }, message) => detail(message, 'guest').inAParty || !!seatOf(party, guestId(message))),
  guestIsBanned: when(({ party }, message) => party.bans.includes(guestId(message))),
  guestHasAsked: when(({ party }, message) => requestFrom(party, guestId(message)) !== undefined),
  guestHasNotAsked: when(({ party }, message) => !requestFrom(party, guestId(message))),
  guestIsCoolingDown: when(({ party }, message) => cooldownOf(party, guestId(message)) !== undefined),
  guestIsNotInvited: when(
    ({ party }, message) => !guestIfOnline(message)?.holdsInvite || !inviteFor(party, guestId(message)),
  ),

  isFull: when(({ party, rules }) => party.members.length >= (party.public ? rules.publicMaxSize : rules.maxSize)),
  hasOneMember: when(({ party }) => party.members.length === 1),
  hasTooManyInvites: when(({ party }) => party.invites.length >= MAX_PENDING),
  hasTooManyRequests: when(({ party }) => party.requests.length >= MAX_PENDING),
  hasReconnectGrace: when((turn, message) => graceMs(turn, message) > 0),
};
