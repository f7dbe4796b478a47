import { actions, createMachine } from 'xstate';

// To see what happens in another case, change a guard's answer and press Visualize.
const guards = {
  actorCannotLiftBan: () => false,
  actorIsAway: () => false,
  actorIsHidden: () => false,
  actorIsLoggingIn: () => false,
  actorIsMuted: () => false,
  actorIsNoMember: () => false,
  actorIsWithLeader: () => false,
  actorLacksOnlyASeat: () => false,
  actorLeads: () => false,
  actorLetSeatRunOut: () => false,
  actorMayNot: () => false,
  anArenaHasRoom: () => false,
  arrivesAsCalled: () => false,
  asksSelf: () => false,
  cameToFirstServer: () => false,
  canPlayElsewhere: () => false,
  doesNotWait: () => false,
  followerLeftTheirGame: () => false,
  founderIsInAParty: () => false,
  gameIsDropInOnly: () => false,
  gameIsUnknown: () => false,
  guestHasAsked: () => false,
  guestHasJustDeclined: () => false,
  guestHasNotAsked: () => false,
  guestIsBanned: () => false,
  guestIsCoolingDown: () => false,
  guestIsInAParty: () => false,
  guestIsInvited: () => false,
  guestIsMember: () => false,
  guestIsNotInvited: () => false,
  guestIsOffline: () => false,
  hasNoMatchToRejoin: () => false,
  hasNoTicket: () => false,
  hasOneMember: () => false,
  hasReconnectGrace: () => false,
  hasTooManyInvites: () => false,
  hasTooManyRequests: () => false,
  holdsSeatThere: () => false,
  inviteIsBeyondActor: () => false,
  inviteIsUnwanted: () => false,
  invitesSelf: () => false,
  isByOutsider: () => false,
  isFull: () => false,
  isMutedForActor: () => false,
  isNotTyped: () => false,
  leaderChoseToMove: () => false,
  leaderIsOnTheWayElsewhere: () => false,
  leaderIsOutOfReach: () => false,
  leaderWasSentAway: () => false,
  memberIsInAnotherMatch: () => false,
  movedBeforeTheCall: () => false,
  noArenaIsBigEnough: () => false,
  nobodyIsAway: () => false,
  onlyStandInMay: () => false,
  outsiderNamesVisibleLeader: () => false,
  partyCanWaitTogether: () => false,
  playFailedForAll: () => false,
  playFailedForItsActor: () => false,
  promptsTooOften: () => false,
  queueIsFull: () => false,
  roomIsClaimed: () => false,
  senderLacksPermission: () => false,
  senderMayNotPlayPrivately: () => false,
  standInHasChanged: () => false,
  targetIsAway: () => false,
  targetIsModerator: () => false,
  targetIsNoLower: () => false,
  targetIsNoMember: () => false,
  targetIsNotInvited: () => false,
  targetLeads: () => false,
  targetsSelf: () => false,
  versionIsStale: () => false,
  wasRejoining: () => false,
  wasSentThere: () => false,
};

const signals = {
  memberJoined: actions.raise({ type: 'memberJoined' }),
  memberLeft: actions.raise({ type: 'memberLeft' }),
  leaderChanged: actions.raise({ type: 'leaderChanged' }),
};

const config = {
  "id": "party",
  "initial": "unformed",
  "states": {
    "unformed": {
      "description": "No party yet. Creating one or a first invite starts it.",
      "on": {
        "create": [
          {
            "cond": "founderIsInAParty",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-in-party"
              }
            }
          },
          {
            "target": "active",
            "actions": [
              "createParty",
              "startLonelyClock"
            ]
          }
        ],
        "invite": [
          {
            "cond": "invitesSelf",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-target-self"
              }
            }
          },
          {
            "cond": "guestIsMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-together"
              }
            }
          },
          {
            "cond": "guestIsInAParty",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "guest-is-in-a-party"
              }
            }
          },
          {
            "cond": "inviteIsUnwanted",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "invites-refused"
              }
            }
          },
          {
            "cond": "guestHasJustDeclined",
            "actions": "refuseSoSoonAfterDecline"
          },
          {
            "cond": "promptsTooOften",
            "actions": "refuseUntilPromptIsFree"
          },
          {
            "target": "active",
            "actions": [
              "createParty",
              "startLonelyClock",
              "openInvite",
              "countPrompts"
            ]
          }
        ],
        "accept": [
          {
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "invite-not-found"
              }
            }
          }
        ],
        "deny": [
          {
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "invite-not-found"
              }
            }
          }
        ],
        "join": [
          {
            "cond": "guestIsMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-together"
              }
            }
          },
          {
            "cond": "guestIsInAParty",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-in-party"
              }
            }
          },
          {
            "cond": "asksSelf",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-target-self"
              }
            }
          },
          {
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "target-not-in-party"
              }
            }
          }
        ],
        "request": [
          {
            "cond": "guestIsMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-together"
              }
            }
          },
          {
            "cond": "guestIsInAParty",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-in-party"
              }
            }
          },
          {
            "cond": "asksSelf",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-target-self"
              }
            }
          },
          {
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "target-not-in-party"
              }
            }
          }
        ],
        "leave": [
          {
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-in-party"
              }
            }
          }
        ],
        "go": [
          {
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-in-party"
              }
            }
          }
        ],
        "staffRemove": [
          {
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-in-party"
              }
            }
          }
        ],
        "play": [
          {
            "cond": "actorIsHidden",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "actor-is-hidden"
              }
            }
          },
          {
            "cond": "actorIsLoggingIn",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-follow"
              }
            }
          },
          {
            "cond": "senderMayNotPlayPrivately",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-private-game"
              }
            }
          },
          {
            "cond": "actorLetSeatRunOut",
            "actions": "refuseUntilWaitIsOver"
          },
          {
            "cond": "gameIsUnknown",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "unknown-game"
              }
            }
          },
          {
            "cond": "gameIsDropInOnly",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "no-private-arena"
              }
            }
          },
          {
            "cond": "noArenaIsBigEnough",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "party-too-large"
              }
            }
          },
          {
            "cond": "anArenaHasRoom",
            "actions": "sendSoloToArena"
          },
          {
            "cond": "roomIsClaimed",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "others-are-first"
              }
            }
          },
          {
            "cond": "doesNotWait",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "no-room"
              }
            }
          },
          {
            "cond": "queueIsFull",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "queue-full"
              }
            }
          },
          {
            "actions": "linkTicket"
          }
        ],
        "cancel": [
          {
            "cond": "hasNoTicket",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-queued"
              }
            }
          },
          {}
        ],
        "rejoin": [
          {
            "cond": "actorIsHidden",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "actor-is-hidden"
              }
            }
          },
          {
            "cond": "actorIsLoggingIn",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-follow"
              }
            }
          },
          {
            "cond": "hasNoMatchToRejoin",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "no-match-to-rejoin"
              }
            }
          },
          {
            "actions": "sendBackToMatch"
          }
        ],
        "moveFailed": [
          {
            "cond": "canPlayElsewhere",
            "actions": [
              "tellSoloOfFailure",
              "countRefusal",
              "sendSoloElsewhere"
            ]
          },
          {
            "cond": "holdsSeatThere",
            "actions": [
              "tellSoloOfFailure",
              "countRefusal",
              "releaseSeatThere",
              "returnToQueue"
            ]
          },
          {}
        ],
        "seatLost": [
          {
            "cond": "canPlayElsewhere",
            "actions": [
              "tellSoloOfLoss",
              "sendSoloElsewhere"
            ]
          },
          {
            "actions": [
              "tellSoloOfLoss",
              "keepMovesToSeat",
              "releaseSeatThere",
              "returnToQueue"
            ]
          }
        ]
      }
    },
    "active": {
      "type": "parallel",
      "description": "The party is in one state of each box at once.",
      "on": {
        "invite": [
          {
            "cond": "invitesSelf",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-target-self"
              }
            }
          },
          {
            "cond": "guestIsMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-together"
              }
            }
          },
          {
            "cond": "guestIsInAParty",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "guest-is-in-a-party"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-moderator"
              }
            }
          },
          {
            "cond": "inviteIsUnwanted",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "invites-refused"
              }
            }
          },
          {
            "cond": "actorCannotLiftBan",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "guest-is-banned"
              }
            }
          },
          {
            "cond": "isFull",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "no-room-for-guest"
              }
            }
          },
          {
            "cond": "guestIsInvited",
            "actions": "renewQuietly"
          },
          {
            "cond": "hasTooManyInvites",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "too-many-requests"
              }
            }
          },
          {
            "cond": "guestHasJustDeclined",
            "actions": "refuseSoSoonAfterDecline"
          },
          {
            "cond": "promptsTooOften",
            "actions": "refuseUntilPromptIsFree"
          },
          {
            "actions": [
              "openInvite",
              "liftBan",
              "countPrompts"
            ]
          }
        ],
        "revoke": [
          {
            "cond": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-moderator"
              }
            }
          },
          {
            "cond": "targetIsNotInvited",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "invite-not-found"
              }
            }
          },
          {
            "cond": "inviteIsBeyondActor",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "invite-is-not-own"
              }
            }
          },
          {
            "actions": "revokeInvite"
          }
        ],
        "allInvite": [
          {
            "cond": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-leader"
              }
            }
          },
          {
            "actions": "setAllInvite"
          }
        ],
        "accept": [
          {
            "cond": "guestIsNotInvited",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "invite-not-found"
              }
            }
          },
          {
            "cond": "guestIsMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-together"
              }
            }
          },
          {
            "cond": "guestIsInAParty",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "must-leave-first"
              }
            }
          },
          {
            "cond": "isFull",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "party-full"
              }
            }
          },
          {
            "actions": [
              "addGuest",
              "offerGuestToFollow",
              "memberJoined"
            ]
          }
        ],
        "deny": [
          {
            "cond": "guestIsNotInvited",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "invite-not-found"
              }
            }
          },
          {
            "actions": "denyInvite"
          }
        ],
        "approve": [
          {
            "cond": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-moderator"
              }
            }
          },
          {
            "cond": "guestIsOffline",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "player-not-online"
              }
            }
          },
          {
            "cond": "guestHasNotAsked",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "join-request-not-found"
              }
            }
          },
          {
            "cond": "guestIsMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-together"
              }
            }
          },
          {
            "cond": "guestIsInAParty",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "guest-is-in-a-party"
              }
            }
          },
          {
            "cond": "isFull",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "no-room-for-guest"
              }
            }
          },
          {
            "actions": [
              "addGuest",
              "approveRequest",
              "offerGuestToFollow",
              "memberJoined"
            ]
          }
        ],
        "reject": [
          {
            "cond": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-moderator"
              }
            }
          },
          {
            "cond": "guestIsOffline",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "player-not-online"
              }
            }
          },
          {
            "cond": "guestHasNotAsked",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "join-request-not-found"
              }
            }
          },
          {
            "actions": "rejectRequest"
          }
        ],
        "kick": [
          {
            "cond": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-moderator"
              }
            }
          },
          {
            "cond": "targetsSelf",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-target-self"
              }
            }
          },
          {
            "cond": "targetIsNoMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-member"
              }
            }
          },
          {
            "cond": "targetIsNoLower",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "target-is-no-lower"
              }
            }
          },
          {
            "actions": [
              "kickAndBan",
              "memberLeft"
            ]
          }
        ],
        "kickAway": [
          {
            "cond": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-moderator"
              }
            }
          },
          {
            "cond": "nobodyIsAway"
          },
          {
            "actions": [
              "kickAllAway",
              "memberLeft"
            ]
          }
        ],
        "promote": [
          {
            "cond": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-leader"
              }
            }
          },
          {
            "cond": "targetsSelf",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-target-self"
              }
            }
          },
          {
            "cond": "targetIsNoMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-member"
              }
            }
          },
          {
            "cond": "targetIsAway",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "member-away"
              }
            }
          },
          {
            "actions": [
              "promote",
              "leaderChanged"
            ]
          }
        ],
        "mod": [
          {
            "cond": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-leader"
              }
            }
          },
          {
            "cond": "targetsSelf",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-target-self"
              }
            }
          },
          {
            "cond": "targetIsNoMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-member"
              }
            }
          },
          {
            "cond": "targetIsModerator"
          },
          {
            "actions": "makeModerator"
          }
        ],
        "demote": [
          {
            "cond": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-leader"
              }
            }
          },
          {
            "cond": "targetsSelf",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-target-self"
              }
            }
          },
          {
            "cond": "targetIsNoMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-member"
              }
            }
          },
          {
            "cond": "targetIsModerator",
            "actions": "makeMember"
          },
          {}
        ],
        "disband": [
          {
            "cond": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-leader"
              }
            }
          },
          {
            "target": "disbanded",
            "actions": "endByLeader"
          }
        ],
        "warp": [
          {
            "cond": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "cond": "leaderIsOnTheWayElsewhere",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "actor-is-on-the-way"
              }
            }
          },
          {
            "cond": "outsiderNamesVisibleLeader",
            "actions": "warp"
          },
          {
            "cond": "isByOutsider",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-leader"
              }
            }
          },
          {
            "cond": "onlyStandInMay",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-stand-in"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-leader"
              }
            }
          },
          {
            "actions": "warp"
          }
        ],
        "go": [
          {
            "cond": "actorIsNoMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-in-party"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "actor-leads"
              }
            }
          },
          {
            "cond": "leaderIsOutOfReach",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-follow"
              }
            }
          },
          {
            "cond": "actorIsWithLeader",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-there"
              }
            }
          },
          {
            "cond": "actorLacksOnlyASeat",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "no-seat-with-leader"
              }
            }
          },
          {
            "actions": "sendActorToLeader"
          }
        ],
        "play": [
          {
            "cond": "actorIsHidden",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "actor-is-hidden"
              }
            }
          },
          {
            "cond": "actorIsLoggingIn",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-follow"
              }
            }
          },
          {
            "cond": "onlyStandInMay",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-stand-in"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-leader"
              }
            }
          },
          {
            "cond": "senderMayNotPlayPrivately",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-private-game"
              }
            }
          },
          {
            "cond": "actorLetSeatRunOut",
            "actions": "refuseUntilWaitIsOver"
          },
          {
            "cond": "gameIsUnknown",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "unknown-game"
              }
            }
          },
          {
            "cond": "gameIsDropInOnly",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "no-private-arena"
              }
            }
          },
          {
            "cond": "noArenaIsBigEnough",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "party-too-large"
              }
            }
          },
          {
            "cond": "anArenaHasRoom",
            "actions": [
              "linkTicket",
              "callToArena"
            ]
          },
          {
            "cond": "roomIsClaimed",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "others-are-first"
              }
            }
          },
          {
            "cond": "doesNotWait",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "no-room"
              }
            }
          },
          {
            "cond": "queueIsFull",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "queue-full"
              }
            }
          },
          {
            "actions": "linkTicket"
          }
        ],
        "cancel": [
          {
            "cond": "hasNoTicket",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-queued"
              }
            }
          },
          {
            "cond": "onlyStandInMay",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-stand-in"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-leader"
              }
            }
          },
          {
            "actions": "unlinkTicket"
          }
        ],
        "rejoin": [
          {
            "cond": "actorIsHidden",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "actor-is-hidden"
              }
            }
          },
          {
            "cond": "actorIsLoggingIn",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-follow"
              }
            }
          },
          {
            "cond": "hasNoMatchToRejoin",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "no-match-to-rejoin"
              }
            }
          },
          {
            "actions": "sendBackToMatch"
          }
        ],
        "chat": [
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-member"
              }
            }
          },
          {
            "cond": "actorIsMuted",
            "actions": "refuseWhileMuted"
          },
          {
            "cond": "isMutedForActor",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "party-muted"
              }
            }
          },
          {
            "actions": "chat"
          }
        ],
        "mute": [
          {
            "cond": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-moderator"
              }
            }
          },
          {
            "actions": "setMuted"
          }
        ],
        "leave": [
          {
            "cond": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-in-party"
              }
            }
          },
          {
            "cond": "hasOneMember",
            "target": "disbanded",
            "actions": "endByLastDeparture"
          },
          {
            "cond": "actorLeads",
            "actions": [
              "removeActorAndHandOver",
              "leaderChanged",
              "memberLeft"
            ]
          },
          {
            "actions": [
              "removeActor",
              "memberLeft"
            ]
          }
        ],
        "moveOut": [
          {
            "cond": "hasOneMember",
            "target": "disbanded",
            "actions": "endByLastDeparture"
          },
          {
            "cond": "actorLeads",
            "actions": [
              "removeActorAndHandOver",
              "leaderChanged",
              "memberLeft"
            ]
          },
          {
            "actions": [
              "removeActor",
              "memberLeft"
            ]
          }
        ],
        "ignore": [
          {
            "actions": "hideRequests"
          }
        ],
        "staffDisband": [
          {
            "target": "disbanded",
            "actions": "endByStaff"
          }
        ],
        "staffRemove": [
          {
            "cond": "targetIsNoMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-in-party"
              }
            }
          },
          {
            "cond": "hasOneMember",
            "target": "disbanded",
            "actions": "endByStaff"
          },
          {
            "cond": "targetLeads",
            "actions": [
              "removeLeaderByStaff",
              "leaderChanged",
              "memberLeft"
            ]
          },
          {
            "actions": [
              "removeByStaff",
              "memberLeft"
            ]
          }
        ],
        "disconnect": [
          {
            "cond": "hasReconnectGrace",
            "actions": "markAway"
          },
          {
            "cond": "hasOneMember",
            "target": "disbanded",
            "actions": "endByLastDeparture"
          },
          {
            "cond": "actorLeads",
            "actions": [
              "removeActorAndHandOver",
              "leaderChanged",
              "memberLeft"
            ]
          },
          {
            "actions": [
              "removeActor",
              "memberLeft"
            ]
          }
        ],
        "present": [
          {
            "cond": "actorIsAway",
            "actions": [
              "noteSession",
              "markReturned"
            ]
          },
          {
            "actions": "noteSession"
          }
        ],
        "rename": [
          {
            "actions": "rename"
          }
        ],
        "hide": [
          {
            "actions": "setHidden"
          }
        ],
        "move": [
          {
            "cond": "arrivesAsCalled",
            "actions": "noteArrival"
          },
          {
            "cond": "movedBeforeTheCall",
            "actions": "callAgainIfSentAway"
          },
          {
            "cond": "leaderChoseToMove",
            "actions": [
              "noteOwnMove",
              "warp"
            ]
          },
          {
            "cond": "leaderWasSentAway",
            "actions": [
              "noteOwnMove",
              "leaveOthersInGame"
            ]
          },
          {
            "cond": "followerLeftTheirGame",
            "actions": "followFromThere"
          },
          {
            "cond": "cameToFirstServer",
            "actions": [
              "noteOwnMove",
              "offerActorToFollow"
            ]
          },
          {
            "actions": "noteOwnMove"
          }
        ],
        "moveFailed": [
          {
            "cond": "canPlayElsewhere",
            "actions": [
              "tellOfFailure",
              "tellOthersOfFailure",
              "endMove",
              "countRefusal",
              "callElsewhere"
            ]
          },
          {
            "cond": "playFailedForItsActor",
            "actions": [
              "tellOfFailure",
              "tellOthersOfFailure",
              "endMove",
              "countRefusal",
              "callOffPlay",
              "returnToQueue"
            ]
          },
          {
            "cond": "partyCanWaitTogether",
            "actions": [
              "tellOfFailure",
              "tellOthersOfFailure",
              "endMove",
              "countRefusal",
              "callOffPlay",
              "returnToQueue"
            ]
          },
          {
            "cond": "wasSentThere",
            "actions": [
              "tellOfFailure",
              "noteFailure",
              "countRefusal",
              "releaseSeatThere"
            ]
          },
          {
            "actions": [
              "countRefusal",
              "releaseSeatThere"
            ]
          }
        ],
        "seatLost": [
          {
            "cond": "wasRejoining",
            "actions": [
              "tellSoloOfLoss",
              "releaseSeatThere"
            ]
          },
          {
            "cond": "memberIsInAnotherMatch",
            "actions": [
              "waitForTheirMatch",
              "releaseSeatThere"
            ]
          },
          {
            "cond": "canPlayElsewhere",
            "actions": [
              "tellOfLoss",
              "callElsewhere"
            ]
          },
          {
            "cond": "playFailedForAll",
            "actions": [
              "tellOfLoss",
              "callOffPlay",
              "returnToQueue"
            ]
          },
          {
            "cond": "partyCanWaitTogether",
            "actions": [
              "tellOfLoss",
              "callOffPlay",
              "returnToQueue"
            ]
          },
          {
            "actions": [
              "tellMemberAndLeaderOfLoss",
              "releaseSeatThere"
            ]
          }
        ],
        "matchEnded": [
          {
            "actions": "followAfterMatch"
          }
        ],
        "graceExpired": [
          {
            "cond": "hasOneMember",
            "target": "disbanded",
            "actions": "endByLastDeparture"
          },
          {
            "cond": "actorLeads",
            "actions": [
              "removeActorAndHandOver",
              "leaderChanged",
              "memberLeft"
            ]
          },
          {
            "actions": [
              "removeActor",
              "memberLeft"
            ]
          }
        ],
        "inviteExpired": [
          {
            "actions": "expireInvite"
          }
        ],
        "requestExpired": [
          {
            "actions": "expireRequest"
          }
        ],
        "cooldownEnded": [
          {
            "actions": "endCooldown"
          }
        ],
        "stragglersDue": [
          {
            "actions": "reportStragglers"
          }
        ],
        "stayersDue": [
          {
            "actions": "reportStayers"
          }
        ],
        "waitsEnded": [
          {
            "actions": "endWaits"
          }
        ],
        "newcomersDue": [
          {
            "actions": "reportNewcomers"
          }
        ],
        "memberJoined": [
          {}
        ],
        "memberLeft": [
          {}
        ],
        "leaderChanged": [
          {}
        ]
      },
      "always": {
        "cond": "standInHasChanged",
        "actions": "announceStandIn"
      },
      "states": {
        "access": {
          "description": "Who may come in",
          "initial": "open",
          "states": {
            "open": {
              "description": "Private: players come in by invite, or by a request that is approved.",
              "on": {
                "makePublic": [
                  {
                    "cond": "versionIsStale",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "precondition-failed"
                      }
                    }
                  },
                  {
                    "cond": "actorMayNot",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "not-leader"
                      }
                    }
                  },
                  {
                    "cond": "senderLacksPermission",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "needs-permission"
                      }
                    }
                  },
                  {
                    "target": "public",
                    "actions": "makePublic"
                  }
                ],
                "makePrivate": [
                  {
                    "cond": "versionIsStale",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "precondition-failed"
                      }
                    }
                  },
                  {
                    "cond": "actorMayNot",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "not-leader"
                      }
                    }
                  },
                  {}
                ],
                "join": [
                  {
                    "cond": "guestIsMember",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-together"
                      }
                    }
                  },
                  {
                    "cond": "guestIsInAParty",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-in-party"
                      }
                    }
                  },
                  {
                    "cond": "isNotTyped",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-not-public"
                      }
                    }
                  },
                  {
                    "cond": "guestIsBanned",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-banned"
                      }
                    }
                  },
                  {
                    "cond": "guestHasAsked",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "join-request-pending"
                      }
                    }
                  },
                  {
                    "cond": "guestIsCoolingDown",
                    "actions": "refuseUntilCooledDown"
                  },
                  {
                    "cond": "isFull",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-full"
                      }
                    }
                  },
                  {
                    "cond": "hasTooManyRequests",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "too-many-requests"
                      }
                    }
                  },
                  {
                    "cond": "promptsTooOften",
                    "actions": "refuseUntilPromptIsFree"
                  },
                  {
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-not-public"
                      }
                    }
                  }
                ],
                "request": [
                  {
                    "cond": "guestIsMember",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-together"
                      }
                    }
                  },
                  {
                    "cond": "guestIsInAParty",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-in-party"
                      }
                    }
                  },
                  {
                    "cond": "guestIsBanned",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-banned"
                      }
                    }
                  },
                  {
                    "cond": "guestHasAsked",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "join-request-pending"
                      }
                    }
                  },
                  {
                    "cond": "guestIsCoolingDown",
                    "actions": "refuseUntilCooledDown"
                  },
                  {
                    "cond": "isFull",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-full"
                      }
                    }
                  },
                  {
                    "cond": "hasTooManyRequests",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "too-many-requests"
                      }
                    }
                  },
                  {
                    "cond": "promptsTooOften",
                    "actions": "refuseUntilPromptIsFree"
                  },
                  {
                    "actions": [
                      "openRequest",
                      "countPrompts"
                    ]
                  }
                ]
              }
            },
            "public": {
              "description": "Anyone who was not kicked may walk in, up to the larger size limit.",
              "on": {
                "makePublic": [
                  {
                    "cond": "versionIsStale",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "precondition-failed"
                      }
                    }
                  },
                  {
                    "cond": "actorMayNot",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "not-leader"
                      }
                    }
                  },
                  {
                    "cond": "senderLacksPermission",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "needs-permission"
                      }
                    }
                  },
                  {}
                ],
                "makePrivate": [
                  {
                    "cond": "versionIsStale",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "precondition-failed"
                      }
                    }
                  },
                  {
                    "cond": "actorMayNot",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "not-leader"
                      }
                    }
                  },
                  {
                    "target": "open",
                    "actions": "makePrivate"
                  }
                ],
                "leaderChanged": [
                  {
                    "target": "open",
                    "actions": "closeQuietly"
                  }
                ],
                "join": [
                  {
                    "cond": "guestIsMember",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-together"
                      }
                    }
                  },
                  {
                    "cond": "guestIsInAParty",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-in-party"
                      }
                    }
                  },
                  {
                    "cond": "guestIsBanned",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-banned"
                      }
                    }
                  },
                  {
                    "cond": "isFull",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-full"
                      }
                    }
                  },
                  {
                    "cond": "promptsTooOften",
                    "actions": "refuseUntilPromptIsFree"
                  },
                  {
                    "actions": [
                      "countPrompts",
                      "addGuest",
                      "offerGuestToFollow",
                      "memberJoined"
                    ]
                  }
                ],
                "request": [
                  {
                    "cond": "guestIsMember",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-together"
                      }
                    }
                  },
                  {
                    "cond": "guestIsInAParty",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-in-party"
                      }
                    }
                  },
                  {
                    "cond": "guestIsBanned",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-banned"
                      }
                    }
                  },
                  {
                    "cond": "isFull",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-full"
                      }
                    }
                  },
                  {
                    "cond": "promptsTooOften",
                    "actions": "refuseUntilPromptIsFree"
                  },
                  {
                    "actions": [
                      "countPrompts",
                      "addGuest",
                      "offerGuestToFollow",
                      "memberJoined"
                    ]
                  }
                ]
              }
            }
          }
        },
        "company": {
          "description": "Whether the leader has company",
          "initial": "alone",
          "states": {
            "alone": {
              "description": "One member. The lonely clock is running.",
              "on": {
                "memberJoined": [
                  {
                    "target": "together",
                    "actions": "stopLonelyClock"
                  }
                ],
                "aloneTimeout": [
                  {
                    "target": "#party.disbanded",
                    "actions": "endByLoneliness"
                  }
                ],
                "aloneWarning": [
                  {
                    "target": "lonely-expiring",
                    "actions": "warnOfExpiry"
                  }
                ]
              }
            },
            "lonely-expiring": {
              "description": "The leader has been warned that the party will end.",
              "on": {
                "memberJoined": [
                  {
                    "target": "together",
                    "actions": "stopLonelyClock"
                  }
                ],
                "aloneTimeout": [
                  {
                    "target": "#party.disbanded",
                    "actions": "endByLoneliness"
                  }
                ]
              }
            },
            "together": {
              "description": "Two members or more.",
              "on": {
                "memberLeft": [
                  {
                    "cond": "hasOneMember",
                    "target": "alone",
                    "actions": "startLonelyClock"
                  },
                  {}
                ]
              }
            }
          }
        }
      }
    },
    "disbanded": {
      "type": "final",
      "description": "The end. Its invites, requests and bans go with it."
    }
  }
};

export const machine = createMachine({ ...config, predictableActionArguments: true }, { guards, actions: signals });
