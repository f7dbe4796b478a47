import { assign, raise } from 'xstate';
import * as access from './changes/access.ts';
import * as company from './changes/company.ts';
import * as members from './changes/members.ts';
import type { Message } from './commands.ts';
import type { RefusalCode, Turn } from './outcomes.ts';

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
  markAway: change(members.markAway),
  markReturned: change(members.markReturned),
  rename: change(members.rename),
  chat: change(members.chat),
  warp: change(members.warp),
  endByLeader: change(members.endByLeader),
  endByLoneliness: change(members.endByLoneliness),
  endByLastDeparture: change(members.endByLastDeparture),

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
