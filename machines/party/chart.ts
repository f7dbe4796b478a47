// The rulebook. Under each message the first rule that applies is the only one: refusals in order, then the rest.
import { setup } from 'xstate';
import type { Message } from './commands.ts';
import type { Decision } from './decision.ts';
import type { RefusalReason } from './refusals.ts';
import { actions, type Guard, guards, type RulesFor } from './vocabulary.ts';

const refuse = (reason: RefusalReason) => ({ actions: { type: 'refuse', params: reason } }) as const;
const refuseIf = <Name extends Guard>(guard: Name, reason: RefusalReason) => ({ guard, ...refuse(reason) });
const doNothing = {} as const;

// `RIGHTS` says who may. These lists differ only in what the others are told.
const isCurrent = refuseIf('versionIsStale', 'precondition-failed');
const byLeader = [isCurrent, refuseIf('actorMayNot', 'not-leader')] as const;
const byModerator = [isCurrent, refuseIf('actorMayNot', 'needs-moderator')] as const;
const byActingLeader = [refuseIf('onlyStandInMay', 'needs-stand-in'), refuseIf('actorMayNot', 'not-leader')] as const;
const byPermission = [...byLeader, refuseIf('senderLacksPermission', 'needs-permission')] as const;

const onAnotherMember = [
  refuseIf('targetsSelf', 'cannot-target-self'),
  refuseIf('targetIsNoMember', 'not-member'),
] as const;
const onAnOpenRequest = [
  refuseIf('guestIsOffline', 'player-not-online'),
  refuseIf('guestHasNotAsked', 'join-request-not-found'),
] as const;
const guestIsFree = (reason: RefusalReason) =>
  [refuseIf('guestIsMember', 'already-together'), refuseIf('guestIsInAParty', reason)] as const;
const guestIsInvited = refuseIf('guestIsNotInvited', 'invite-not-found');
const hasRoom = refuseIf('isFull', 'party-full');
const hasRoomForGuest = refuseIf('isFull', 'no-room-for-guest');
const invitable = [refuseIf('invitesSelf', 'cannot-target-self'), ...guestIsFree('guest-is-in-a-party')] as const;
const guestTakesInvites = refuseIf('inviteIsUnwanted', 'invites-refused');
const mayPrompt = { guard: 'promptsTooOften', actions: 'refuseUntilPromptIsFree' } as const;
const mayInviteAgain = [{ guard: 'guestHasJustDeclined', actions: 'refuseSoSoonAfterDecline' }, mayPrompt] as const;
const askerIsFree = guestIsFree('already-in-party');
const asksAnother = refuseIf('asksSelf', 'cannot-target-self');
const nothingToJoin = [...askerIsFree, asksAnother, refuse('target-not-in-party')] as const;
const guestIsWelcome = refuseIf('guestIsBanned', 'party-banned');
const mayAsk = [
  guestIsWelcome,
  refuseIf('guestHasAsked', 'join-request-pending'),
  { guard: 'guestIsCoolingDown', actions: 'refuseUntilCooledDown' },
  hasRoom,
  refuseIf('hasTooManyRequests', 'too-many-requests'),
  mayPrompt,
] as const;
const admit = ['addGuest', 'offerGuestToFollow', 'memberJoined'] as const;
// Walking in counts as a prompt too, or coming and going would flood a public party.
const walkIn = [...askerIsFree, guestIsWelcome, hasRoom, mayPrompt, { actions: ['countPrompts', ...admit] }] as const;

const actorCanPlay = [
  refuseIf('actorIsHidden', 'actor-is-hidden'),
  refuseIf('actorIsLoggingIn', 'cannot-follow'),
] as const;
const anArenaWouldDo = [
  refuseIf('senderMayNotPlayPrivately', 'needs-private-game'),
  { guard: 'actorLetSeatRunOut', actions: 'refuseUntilWaitIsOver' },
  refuseIf('gameIsUnknown', 'unknown-game'),
  refuseIf('gameIsDropInOnly', 'no-private-arena'),
  refuseIf('noArenaIsBigEnough', 'party-too-large'),
] as const;
const joinQueue = [
  refuseIf('roomIsClaimed', 'others-are-first'),
  refuseIf('doesNotWait', 'no-room'),
  refuseIf('queueIsFull', 'queue-full'),
  { actions: 'linkTicket' },
] as const;
const hasTicket = refuseIf('hasNoTicket', 'not-queued');
const rejoin = [
  ...actorCanPlay,
  refuseIf('hasNoMatchToRejoin', 'no-match-to-rejoin'),
  { actions: 'sendBackToMatch' },
] as const;

const turnedAway = ['tellOfFailure', 'tellOthersOfFailure', 'endMove', 'countRefusal'] as const;

const departure = [
  { guard: 'hasOneMember', target: 'disbanded', actions: 'endByLastDeparture' },
  { guard: 'actorLeads', actions: ['removeActorAndHandOver', 'leaderChanged', 'memberLeft'] },
  { actions: ['removeActor', 'memberLeft'] },
] as const;

const whileAlone = {
  memberJoined: [{ target: 'together', actions: 'stopLonelyClock' }],
  aloneTimeout: [{ target: '#party.disbanded', actions: 'endByLoneliness' }],
} as const;

/** The messages whose rules depend on whether the party is public. */
type ByAccess = 'makePublic' | 'makePrivate' | 'join' | 'request';

/** Every message must have its rules in `active`, except these, which only some states handle. */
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
            { target: 'active', actions: ['createParty', 'startLonelyClock', 'openInvite', 'countPrompts'] },
          ],
          accept: [refuse('invite-not-found')],
          deny: [refuse('invite-not-found')],
          join: nothingToJoin,
          request: nothingToJoin,
          leave: [refuse('not-in-party')],
          go: [refuse('not-in-party')],
          staffRemove: [refuse('not-in-party')],
          play: [
            ...actorCanPlay,
            ...anArenaWouldDo,
            { guard: 'anArenaHasRoom', actions: 'sendSoloToArena' },
            ...joinQueue,
          ],
          cancel: [hasTicket, doNothing],
          rejoin,
          moveFailed: [
            { guard: 'canPlayElsewhere', actions: ['tellSoloOfFailure', 'countRefusal', 'sendSoloElsewhere'] },
            {
              guard: 'holdsSeatThere',
              actions: ['tellSoloOfFailure', 'countRefusal', 'releaseSeatThere', 'returnToQueue'],
            },
            doNothing,
          ],
          seatLost: [
            { guard: 'canPlayElsewhere', actions: ['tellSoloOfLoss', 'sendSoloElsewhere'] },
            { actions: ['tellSoloOfLoss', 'keepMovesToSeat', 'releaseSeatThere', 'returnToQueue'] },
          ],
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
            refuseIf('actorMayNot', 'needs-moderator'),
            guestTakesInvites,
            refuseIf('actorCannotLiftBan', 'guest-is-banned'),
            hasRoomForGuest,
            { guard: 'guestIsInvited', actions: 'renewQuietly' },
            refuseIf('hasTooManyInvites', 'too-many-requests'),
            ...mayInviteAgain,
            { actions: ['openInvite', 'liftBan', 'countPrompts'] },
          ],
          revoke: [
            ...byModerator,
            refuseIf('targetIsNotInvited', 'invite-not-found'),
            refuseIf('inviteIsBeyondActor', 'invite-is-not-own'),
            { actions: 'revokeInvite' },
          ],
          allInvite: [...byLeader, { actions: 'setAllInvite' }],
          accept: [guestIsInvited, ...guestIsFree('must-leave-first'), hasRoom, { actions: admit }],
          deny: [guestIsInvited, { actions: 'denyInvite' }],
          approve: [
            ...byModerator,
            ...onAnOpenRequest,
            ...guestIsFree('guest-is-in-a-party'),
            hasRoomForGuest,
            { actions: ['addGuest', 'approveRequest', 'offerGuestToFollow', 'memberJoined'] },
          ],
          reject: [...byModerator, ...onAnOpenRequest, { actions: 'rejectRequest' }],
          kick: [
            ...byModerator,
            ...onAnotherMember,
            refuseIf('targetIsNoLower', 'target-is-no-lower'),
            { actions: ['kickAndBan', 'memberLeft'] },
          ],
          kickAway: [...byModerator, { guard: 'nobodyIsAway' }, { actions: ['kickAllAway', 'memberLeft'] }],
          promote: [
            ...byLeader,
            ...onAnotherMember,
            refuseIf('targetIsAway', 'member-away'),
            { actions: ['promote', 'leaderChanged'] },
          ],
          mod: [...byLeader, ...onAnotherMember, { guard: 'targetIsModerator' }, { actions: 'makeModerator' }],
          demote: [...byLeader, ...onAnotherMember, { guard: 'targetIsModerator', actions: 'makeMember' }, doNothing],
          disband: [...byLeader, { target: 'disbanded', actions: 'endByLeader' }],
          warp: [
            isCurrent,
            refuseIf('leaderIsOnTheWayElsewhere', 'actor-is-on-the-way'),
            { guard: 'outsiderNamesVisibleLeader', actions: 'warp' },
            refuseIf('isByOutsider', 'not-leader'),
            ...byActingLeader,
            { actions: 'warp' },
          ],
          go: [
            refuseIf('actorIsNoMember', 'not-in-party'),
            refuseIf('actorMayNot', 'actor-leads'),
            refuseIf('leaderIsOutOfReach', 'cannot-follow'),
            refuseIf('actorIsWithLeader', 'already-there'),
            refuseIf('actorLacksOnlyASeat', 'no-seat-with-leader'),
            { actions: 'sendActorToLeader' },
          ],
          play: [
            ...actorCanPlay,
            ...byActingLeader,
            ...anArenaWouldDo,
            { guard: 'anArenaHasRoom', actions: ['linkTicket', 'callToArena'] },
            ...joinQueue,
          ],
          cancel: [hasTicket, ...byActingLeader, { actions: 'unlinkTicket' }],
          rejoin,
          chat: [
            refuseIf('actorMayNot', 'not-member'),
            { guard: 'actorIsMuted', actions: 'refuseWhileMuted' },
            refuseIf('isMutedForActor', 'party-muted'),
            { actions: 'chat' },
          ],
          mute: [...byModerator, { actions: 'setMuted' }],
          leave: [refuseIf('actorMayNot', 'not-in-party'), ...departure],
          moveOut: departure,
          ignore: [{ actions: 'hideRequests' }],

          staffDisband: [{ target: 'disbanded', actions: 'endByStaff' }],
          staffRemove: [
            refuseIf('targetIsNoMember', 'not-in-party'),
            { guard: 'hasOneMember', target: 'disbanded', actions: 'endByStaff' },
            { guard: 'targetLeads', actions: ['removeLeaderByStaff', 'leaderChanged', 'memberLeft'] },
            { actions: ['removeByStaff', 'memberLeft'] },
          ],

          disconnect: [{ guard: 'hasReconnectGrace', actions: 'markAway' }, ...departure],
          present: [{ guard: 'actorIsAway', actions: ['noteSession', 'markReturned'] }, { actions: 'noteSession' }],
          rename: [{ actions: 'rename' }],
          hide: [{ actions: 'setHidden' }],
          move: [
            { guard: 'arrivesAsCalled', actions: 'noteArrival' },
            { guard: 'movedBeforeTheCall', actions: 'callAgainIfSentAway' },
            { guard: 'leaderChoseToMove', actions: ['noteOwnMove', 'warp'] },
            { guard: 'leaderWasSentAway', actions: ['noteOwnMove', 'leaveOthersInGame'] },
            { guard: 'followerLeftTheirGame', actions: 'followFromThere' },
            { guard: 'cameToFirstServer', actions: ['noteOwnMove', 'offerActorToFollow'] },
            { actions: 'noteOwnMove' },
          ],
          moveFailed: [
            { guard: 'canPlayElsewhere', actions: [...turnedAway, 'callElsewhere'] },
            { guard: 'playFailedForItsActor', actions: [...turnedAway, 'callOffPlay', 'returnToQueue'] },
            { guard: 'partyCanWaitTogether', actions: [...turnedAway, 'callOffPlay', 'returnToQueue'] },
            { guard: 'wasSentThere', actions: ['tellOfFailure', 'noteFailure', 'countRefusal', 'releaseSeatThere'] },
            { actions: ['countRefusal', 'releaseSeatThere'] },
          ],
          seatLost: [
            { guard: 'wasRejoining', actions: ['tellSoloOfLoss', 'releaseSeatThere'] },
            { guard: 'memberIsInAnotherMatch', actions: ['waitForTheirMatch', 'releaseSeatThere'] },
            { guard: 'canPlayElsewhere', actions: ['tellOfLoss', 'callElsewhere'] },
            { guard: 'playFailedForAll', actions: ['tellOfLoss', 'callOffPlay', 'returnToQueue'] },
            { guard: 'partyCanWaitTogether', actions: ['tellOfLoss', 'callOffPlay', 'returnToQueue'] },
            { actions: ['tellMemberAndLeaderOfLoss', 'releaseSeatThere'] },
          ],
          matchEnded: [{ actions: 'followAfterMatch' }],

          graceExpired: departure,
          inviteExpired: [{ actions: 'expireInvite' }],
          requestExpired: [{ actions: 'expireRequest' }],
          cooldownEnded: [{ actions: 'endCooldown' }],
          stragglersDue: [{ actions: 'reportStragglers' }],
          stayersDue: [{ actions: 'reportStayers' }],
          waitsEnded: [{ actions: 'endWaits' }],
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
                makePublic: [...byPermission, { target: 'public', actions: 'makePublic' }],
                makePrivate: [...byLeader, doNothing],
                join: [
                  ...askerIsFree,
                  refuseIf('isNotTyped', 'party-not-public'),
                  // The sender will be advised to send a request, so tell them first if that would fail too.
                  ...mayAsk,
                  refuse('party-not-public'),
                ],
                request: [...askerIsFree, ...mayAsk, { actions: ['openRequest', 'countPrompts'] }],
              } as const satisfies RulesFor<ByAccess>,
            },
            public: {
              description: 'Anyone who was not kicked may walk in, up to the larger size limit.',
              on: {
                makePublic: [...byPermission, doNothing],
                makePrivate: [...byLeader, { target: 'open', actions: 'makePrivate' }],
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
                ...whileAlone,
                aloneWarning: [{ target: 'lonely-expiring', actions: 'warnOfExpiry' }],
              } as const satisfies RulesFor<'memberJoined' | 'aloneWarning' | 'aloneTimeout'>,
            },
            'lonely-expiring': {
              description: 'The leader has been warned that the party will end.',
              on: whileAlone,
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
