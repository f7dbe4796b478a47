// The rulebook. Under each message the first rule that applies is the only one: refusals in order, then the rest.
import { setup } from 'xstate';
import { actions } from './actions.ts';
import type { Message } from './commands.ts';
import type { RefusalCode, Turn } from './decision.ts';
import { guards } from './guards.ts';

type Guard = keyof typeof guards;

const refuse = (code: RefusalCode) => ({ actions: { type: 'refuse', params: code } }) as const;
const refuseIf = (guard: Guard, code: RefusalCode) => ({ guard, ...refuse(code) });

const leaderOnly = [refuseIf('versionIsStale', 'precondition-failed'), refuseIf('notFromLeader', 'not-leader')];
const onAnotherMember = [refuseIf('targetsSelf', 'cannot-target-self'), refuseIf('targetIsNoMember', 'not-member')];
const onAnOpenRequest = [
  refuseIf('guestIsOffline', 'player-not-online'),
  refuseIf('guestHasNotAsked', 'join-request-not-found'),
];
const guestIsFree = refuseIf('guestIsInAParty', 'already-in-party');
const guestIsWelcome = refuseIf('guestIsBanned', 'party-banned');
const hasRoom = refuseIf('isFull', 'party-full');
const invitable = [refuseIf('invitesSelf', 'cannot-target-self'), guestIsFree];
const nothingToJoin = [guestIsFree, refuseIf('asksSelf', 'cannot-target-self'), refuse('target-not-in-party')];
const admit = { actions: ['seatGuest', 'memberJoined'] } as const;
const walkIn = [guestIsFree, guestIsWelcome, hasRoom, admit];

const departure = [
  { guard: 'hasOneMember', target: 'disbanded', actions: 'endByLastDeparture' },
  { guard: 'fromLeader', actions: ['unseatAndHandOver', 'leaderChanged', 'memberLeft'] },
  { actions: ['unseat', 'memberLeft'] },
] as const;

const expire = { target: '#party.disbanded', actions: 'endByLoneliness' } as const;
const regainCompany = { target: 'together', actions: 'stopLonelyClock' } as const;

export const partyMachine = setup({
  types: { context: {} as Turn, events: {} as Message },
  guards,
  actions,
}).createMachine({
  id: 'party',
  // Never used: each command brings the party's state and context with it.
  context: {} as Turn,
  initial: 'unformed',
  states: {
    unformed: {
      description: 'No party yet. Creating one or a first invite starts it.',
      on: {
        create: [
          refuseIf('founderIsInAParty', 'already-in-party'),
          { target: 'active', actions: ['found', 'startLonelyClock'] },
        ],
        invite: [...invitable, { target: 'active', actions: ['found', 'startLonelyClock', 'openInvite'] }],
        accept: refuse('invite-not-found'),
        deny: refuse('invite-not-found'),
        join: nothingToJoin,
        request: nothingToJoin,
        leave: refuse('not-in-party'),
        '*': refuse('party-not-found'),
      },
    },

    active: {
      type: 'parallel',
      description: 'Members invite, chat and warp, and come and go. The party is in one state of each box at once.',
      on: {
        invite: [
          ...invitable,
          refuseIf('notFromLeader', 'not-leader'),
          hasRoom,
          refuseIf('hasTooManyInvites', 'too-many-requests'),
          { actions: ['liftBan', 'openInvite'] },
        ],
        accept: [refuseIf('guestIsNotInvited', 'invite-not-found'), guestIsFree, hasRoom, admit],
        deny: [refuseIf('guestIsNotInvited', 'invite-not-found'), { actions: 'denyInvite' }],
        approve: [
          ...leaderOnly,
          ...onAnOpenRequest,
          guestIsFree,
          hasRoom,
          { actions: ['seatGuest', 'approveRequest', 'memberJoined'] },
        ],
        reject: [...leaderOnly, ...onAnOpenRequest, { actions: 'rejectRequest' }],
        kick: [...leaderOnly, ...onAnotherMember, { actions: ['kickAndBan', 'memberLeft'] }],
        promote: [...leaderOnly, ...onAnotherMember, { actions: ['promote', 'leaderChanged'] }],
        disband: [...leaderOnly, { target: 'disbanded', actions: 'endByLeader' }],
        warp: [...leaderOnly, { actions: 'warp' }],
        chat: [refuseIf('notFromMember', 'not-member'), { actions: 'chat' }],
        leave: [refuseIf('notFromMember', 'not-in-party'), ...departure],

        disconnect: [{ guard: 'hasReconnectGrace', actions: 'markAway' }, ...departure],
        present: [{ guard: 'actorIsAway', actions: ['noteSession', 'markReturned'] }, { actions: 'noteSession' }],
        rename: { guard: 'nameDiffers', actions: 'rename' },
        move: [
          { guard: 'wasSummonedThere', actions: 'endSummons' },
          { guard: 'leaderChoseToMove', actions: ['letGo', 'warp'] },
          { actions: 'letGo' },
        ],
        moveFailed: { guard: 'wasSummonedThere', actions: ['noteStraggler', 'endSummons'] },

        graceExpired: departure,
        inviteExpired: { actions: 'expireInvite' },
        requestExpired: { actions: 'expireRequest' },
        cooldownEnded: { actions: 'endCooldown' },
        stragglersDue: { actions: 'reportStragglers' },
      },
      states: {
        access: {
          description: 'Who may come in',
          initial: 'open',
          states: {
            open: {
              description: 'Private: players come in by invite, or by a request that the leader approves.',
              on: {
                makePublic: [...leaderOnly, { target: 'public', actions: 'makePublic' }],
                makePrivate: leaderOnly,
                join: [guestIsFree, refuse('party-not-public')],
                request: [
                  guestIsFree,
                  guestIsWelcome,
                  refuseIf('guestHasAsked', 'join-request-pending'),
                  { guard: 'guestIsCoolingDown', actions: 'refuseUntilCooledDown' },
                  hasRoom,
                  refuseIf('hasTooManyRequests', 'too-many-requests'),
                  { actions: 'openRequest' },
                ],
              },
            },
            public: {
              description: 'Anyone who was not kicked may walk in, up to the larger size limit.',
              on: {
                makePublic: leaderOnly,
                makePrivate: [...leaderOnly, { target: 'open', actions: 'makePrivate' }],
                leaderChanged: { target: 'open', actions: 'closeQuietly' },
                join: walkIn,
                request: walkIn,
              },
            },
          },
        },

        company: {
          description: 'Whether the leader has company',
          initial: 'alone',
          states: {
            alone: {
              description: 'One member. The lonely clock is running.',
              on: {
                memberJoined: regainCompany,
                aloneWarning: { target: 'lonely-expiring', actions: 'warnOfExpiry' },
                aloneTimeout: expire,
              },
            },
            'lonely-expiring': {
              description: 'The leader has been warned that the party will end.',
              on: { memberJoined: regainCompany, aloneTimeout: expire },
            },
            together: {
              description: 'Two members or more.',
              on: { memberLeft: { guard: 'hasOneMember', target: 'alone', actions: 'startLonelyClock' } },
            },
          },
        },
      },
    },

    disbanded: { type: 'final', description: 'The end. Its invites, requests and bans go with it.' },
  },
});
