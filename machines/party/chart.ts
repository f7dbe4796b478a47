// The rulebook. Under each message the first rule that applies is the only one: refusals in order, then the rest.
import { setup } from 'xstate';
import type { Message } from './commands.ts';
import type { Decision } from './decision.ts';
import type { RefusalCode } from './refusals.ts';
import { actions, type Guard, guards, type RulesFor } from './vocabulary.ts';

const refuse = (code: RefusalCode) => ({ actions: { type: 'refuse', params: code } }) as const;
const refuseIf = <Name extends Guard>(guard: Name, code: RefusalCode) => ({ guard, ...refuse(code) });
const doNothing = {} as const;

const byRight = [refuseIf('versionIsStale', 'precondition-failed'), refuseIf('actorMayNot', 'not-leader')] as const;
const onAnotherMember = [
  refuseIf('targetsSelf', 'cannot-target-self'),
  refuseIf('targetIsNoMember', 'not-member'),
] as const;
const onAnOpenRequest = [
  refuseIf('guestIsOffline', 'player-not-online'),
  refuseIf('guestHasNotAsked', 'join-request-not-found'),
] as const;
const guestIsInvited = refuseIf('guestIsNotInvited', 'invite-not-found');
const guestIsFree = refuseIf('guestIsInAParty', 'already-in-party');
const guestIsWelcome = refuseIf('guestIsBanned', 'party-banned');
const hasRoom = refuseIf('isFull', 'party-full');
const invitable = [refuseIf('invitesSelf', 'cannot-target-self'), guestIsFree] as const;
const guestTakesInvites = refuseIf('inviteIsUnwanted', 'invites-refused');
const mayPrompt = { guard: 'promptsTooOften', actions: 'refuseUntilPromptIsFree' } as const;
const mayInviteAgain = [{ guard: 'guestHasJustDeclined', actions: 'refuseSoSoonAfterDecline' }, mayPrompt] as const;
const nothingToJoin = [guestIsFree, refuseIf('asksSelf', 'cannot-target-self'), refuse('target-not-in-party')] as const;
const admit = { actions: ['addGuest', 'offerGuestToFollow', 'memberJoined'] } as const;
const walkIn = [guestIsFree, guestIsWelcome, hasRoom, mayPrompt, admit] as const;

const departure = [
  { guard: 'hasOneMember', target: 'disbanded', actions: 'endByLastDeparture' },
  { guard: 'actorLeads', actions: ['removeActorAndHandOver', 'leaderChanged', 'memberLeft'] },
  { actions: ['removeActor', 'memberLeft'] },
] as const;

const expire = [{ target: '#party.disbanded', actions: 'endByLoneliness' }] as const;
const regainCompany = [{ target: 'together', actions: 'stopLonelyClock' }] as const;

/** The messages whose rules depend on whether the party is public. */
type ByAccess = 'makePublic' | 'makePrivate' | 'join' | 'request';

/** Every other message must have its rules in `active`, but for these, which cannot come to a party in every state. */
type InAnyActiveState = Exclude<Message['type'], ByAccess | 'create' | 'aloneWarning' | 'aloneTimeout'>;

export const partyMachine = setup({
  types: { context: {} as Decision, events: {} as Message },
  guards,
  actions,
}).createMachine({
  id: 'party',
  // Never used: each command brings the party's state and context with it.
  context: {} as Decision,
  initial: 'unformed',
  states: {
    unformed: {
      description: 'No party yet. Creating one or a first invite starts it.',
      on: {
        ...({
          create: [
            refuseIf('founderIsInAParty', 'already-in-party'),
            { target: 'active', actions: ['createParty', 'startLonelyClock'] },
          ],
          invite: [
            ...invitable,
            guestTakesInvites,
            ...mayInviteAgain,
            { target: 'active', actions: ['createParty', 'startLonelyClock', 'openInvite'] },
          ],
          accept: [refuse('invite-not-found')],
          deny: [refuse('invite-not-found')],
          join: nothingToJoin,
          request: nothingToJoin,
          leave: [refuse('not-in-party')],
          go: [refuse('not-in-party')],
        } as const satisfies Partial<RulesFor<Message['type']>>),
        '*': refuse('party-not-found'),
      },
    },

    active: {
      type: 'parallel',
      description: 'The party is in one state of each box at once.',
      on: {
        ...({
          invite: [
            ...invitable,
            refuseIf('actorMayNot', 'not-leader'),
            guestTakesInvites,
            refuseIf('actorCannotLiftBan', 'party-banned'),
            hasRoom,
            { guard: 'guestIsInvited', actions: 'renewQuietly' },
            refuseIf('hasTooManyInvites', 'too-many-requests'),
            ...mayInviteAgain,
            { actions: ['openInvite', 'liftBan'] },
          ],
          revoke: [
            ...byRight,
            refuseIf('targetIsNotInvited', 'invite-not-found'),
            refuseIf('inviteIsBeyondActor', 'not-leader'),
            { actions: 'revokeInvite' },
          ],
          allInvite: [...byRight, { actions: 'setAllInvite' }],
          accept: [guestIsInvited, guestIsFree, hasRoom, admit],
          deny: [guestIsInvited, { actions: 'denyInvite' }],
          approve: [
            ...byRight,
            ...onAnOpenRequest,
            guestIsFree,
            hasRoom,
            { actions: ['addGuest', 'approveRequest', 'offerGuestToFollow', 'memberJoined'] },
          ],
          reject: [...byRight, ...onAnOpenRequest, { actions: 'rejectRequest' }],
          kick: [
            ...byRight,
            ...onAnotherMember,
            refuseIf('targetIsNoLower', 'not-leader'),
            { actions: ['kickAndBan', 'memberLeft'] },
          ],
          kickAway: [...byRight, { guard: 'nobodyIsAway' }, { actions: ['kickAllAway', 'memberLeft'] }],
          promote: [
            ...byRight,
            ...onAnotherMember,
            refuseIf('targetIsAway', 'member-away'),
            { actions: ['promote', 'leaderChanged'] },
          ],
          mod: [...byRight, ...onAnotherMember, { guard: 'targetIsModerator' }, { actions: 'makeModerator' }],
          demote: [...byRight, ...onAnotherMember, { guard: 'targetIsModerator', actions: 'makeMember' }, doNothing],
          disband: [...byRight, { target: 'disbanded', actions: 'endByLeader' }],
          warp: [...byRight, { actions: 'warp' }],
          go: [
            refuseIf('actorIsNoMember', 'not-in-party'),
            refuseIf('actorMayNot', 'cannot-target-self'),
            refuseIf('leaderIsOutOfReach', 'cannot-follow'),
            refuseIf('actorIsWithLeader', 'already-there'),
            { actions: 'takeActorToLeader' },
          ],
          play: [
            refuseIf('actorMayNot', 'not-leader'),
            refuseIf('gameIsUnknown', 'unknown-game'),
            refuseIf('noArenaIsBigEnough', 'party-too-large'),
            refuseIf('noArenaHasRoom', 'no-room'),
            { actions: 'callToArena' },
          ],
          chat: [
            refuseIf('actorMayNot', 'not-member'),
            { guard: 'actorIsMuted', actions: 'refuseWhileMuted' },
            refuseIf('isMutedForActor', 'party-muted'),
            { actions: 'chat' },
          ],
          mute: [...byRight, { actions: 'setMuted' }],
          leave: [refuseIf('actorMayNot', 'not-in-party'), ...departure],
          moveOut: departure,
          ignore: [{ actions: 'hideRequest' }],

          staffDisband: [{ target: 'disbanded', actions: 'endByStaff' }],
          staffRemove: [
            refuseIf('targetIsNoMember', 'not-in-party'),
            { guard: 'hasOneMember', target: 'disbanded', actions: 'endByStaff' },
            { guard: 'targetLeads', actions: ['removeLeaderByStaff', 'leaderChanged', 'memberLeft'] },
            { actions: ['removeByStaff', 'memberLeft'] },
          ],

          disconnect: [{ guard: 'hasReconnectGrace', actions: 'markAway' }, ...departure],
          present: [{ guard: 'actorIsAway', actions: ['noteSession', 'markReturned'] }, { actions: 'noteSession' }],
          rename: [{ guard: 'nameDiffers', actions: 'rename' }, doNothing],
          hide: [{ guard: 'hidingDiffers', actions: 'setHidden' }, doNothing],
          move: [
            { guard: 'wasSummonedThere', actions: 'endSummons' },
            { guard: 'leaderChoseToMove', actions: ['noteOwnMove', 'warp'] },
            { guard: 'leaderWasSentAway', actions: ['noteOwnMove', 'offerTrailersToFollow'] },
            { guard: 'trailerCameToALobby', actions: ['noteOwnMove', 'takeOnToLeader'] },
            { guard: 'cameToFirstServer', actions: ['noteOwnMove', 'offerActorToFollow'] },
            { actions: 'noteOwnMove' },
          ],
          moveFailed: [{ guard: 'wasSummonedThere', actions: ['noteStraggler', 'endSummons'] }, doNothing],
          matchEnded: [{ actions: 'takeOnAfterMatch' }],

          graceExpired: departure,
          inviteExpired: [{ actions: 'expireInvite' }],
          requestExpired: [{ actions: 'expireRequest' }],
          cooldownEnded: [{ actions: 'endCooldown' }],
          stragglersDue: [{ actions: 'reportStragglers' }],
          newcomersDue: [{ actions: 'reportNewcomers' }],

          // Unless a state below has a use for them.
          memberJoined: [doNothing],
          memberLeft: [doNothing],
          leaderChanged: [doNothing],
        } as const satisfies RulesFor<InAnyActiveState>),
        '*': { actions: 'failForLackOfARule' },
      },
      always: { guard: 'standInHasChanged', actions: 'announceStandIn' },
      states: {
        access: {
          description: 'Who may come in',
          initial: 'open',
          states: {
            open: {
              description: 'Private: players come in by invite, or by a request that is approved.',
              on: {
                makePublic: [...byRight, { target: 'public', actions: 'makePublic' }],
                makePrivate: [...byRight, doNothing],
                join: [guestIsFree, refuse('party-not-public')],
                request: [
                  guestIsFree,
                  guestIsWelcome,
                  refuseIf('guestHasAsked', 'join-request-pending'),
                  { guard: 'guestIsCoolingDown', actions: 'refuseUntilCooledDown' },
                  hasRoom,
                  refuseIf('hasTooManyRequests', 'too-many-requests'),
                  mayPrompt,
                  { actions: 'openRequest' },
                ],
              } as const satisfies RulesFor<ByAccess>,
            },
            public: {
              description: 'Anyone who was not kicked may walk in, up to the larger size limit.',
              on: {
                makePublic: [...byRight, doNothing],
                makePrivate: [...byRight, { target: 'open', actions: 'makePrivate' }],
                leaderChanged: [{ target: 'open', actions: 'closeQuietly' }],
                join: walkIn,
                request: walkIn,
              } as const satisfies RulesFor<ByAccess | 'leaderChanged'>,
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
                aloneWarning: [{ target: 'lonely-expiring', actions: 'warnOfExpiry' }],
                aloneTimeout: expire,
              } as const satisfies RulesFor<'memberJoined' | 'aloneWarning' | 'aloneTimeout'>,
            },
            'lonely-expiring': {
              description: 'The leader has been warned that the party will end.',
              on: { memberJoined: regainCompany, aloneTimeout: expire } satisfies RulesFor<
                'memberJoined' | 'aloneTimeout'
              >,
            },
            together: {
              description: 'Two members or more.',
              on: {
                memberLeft: [{ guard: 'hasOneMember', target: 'alone', actions: 'startLonelyClock' }, doNothing],
              } as const satisfies RulesFor<'memberLeft'>,
            },
          },
        },
      },
    },

    disbanded: { type: 'final', description: 'The end. Its invites, requests and bans go with it.' },
  },
});
