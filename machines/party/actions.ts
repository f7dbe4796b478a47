import { assign, raise } from 'xstate';
import type { Message } from './commands.ts';
import type { RefusalCode, Turn } from './decision.ts';
import * as access from './topics/access.ts';
import * as company from './topics/company.ts';
import * as following from './topics/following.ts';
import * as members from './topics/members.ts';
import * as seats from './topics/seats.ts';

const change = (apply: (turn: Turn, message: Message) => Turn) =>
  assign<Turn, Message, undefined, Message, never>(({ context, event }) => apply(context, event));

const signal = (type: 'memberJoined' | 'memberLeft' | 'leaderChanged') =>
  raise<Turn, Message, Message, undefined>({ type });

/** Everything that the statechart does. */
export const actions = {
  refuse: assign<Turn, Message, RefusalCode, Message, never>((_, refused) => ({ refusal: { refused } })),
  refuseUntilCooledDown: change(access.refuseUntilCooledDown),

  found: change(members.found),
  seatGuest: change(members.seatGuest),
  unseat: change(members.unseat),
  unseatAndHandOver: change(members.unseatAndHandOver),
  promote: change(members.promote),
  kickAndBan: change(members.kickAndBan),
  chat: change(members.chat),
  endByLeader: change(members.endByLeader),
  endByLoneliness: change(members.endByLoneliness),
  endByLastDeparture: change(members.endByLastDeparture),

  noteSession: change(seats.noteSession),
  markAway: change(seats.markAway),
  markReturned: change(seats.markReturned),
  rename: change(seats.rename),

  warp: change(following.warp),
  endSummons: change(following.endSummons),
  letGo: change(following.letGo),
  noteStraggler: change(following.noteStraggler),
  reportStragglers: change(following.reportStragglers),

  liftBan: change(access.liftBan),
  openInvite: change(access.openInvite),
  denyInvite: change(access.denyInvite),
  expireInvite: change(access.expireInvite),
  openRequest: change(access.openRequest),
  approveRequest: change(access.approveRequest),
  rejectRequest: change(access.rejectRequest),
  expireRequest: change(access.expireRequest),
  endCooldown: change(access.endCooldown),
  makePublic: change(access.makePublic),
  makePrivate: change(access.makePrivate),
  closeQuietly: change(access.closeQuietly),

  startLonelyClock: change(company.startLonelyClock),
  stopLonelyClock: change(company.stopLonelyClock),
  warnOfExpiry: change(company.warnOfExpiry),

  memberJoined: signal('memberJoined'),
  memberLeft: signal('memberLeft'),
  leaderChanged: signal('leaderChanged'),
};
