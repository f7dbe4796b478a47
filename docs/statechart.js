import { createMachine } from 'xstate';

export const machine = createMachine({
  "id": "party",
  "initial": "unformed",
  "states": {
    "unformed": {
      "description": "No party yet. Creating one or a first invite starts it.",
      "on": {
        "create": [
          {
            "guard": "founderIsInAParty",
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
            "guard": "invitesSelf",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-target-self"
              }
            }
          },
          {
            "guard": "guestIsMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-together"
              }
            }
          },
          {
            "guard": "guestIsInAParty",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "guest-is-in-a-party"
              }
            }
          },
          {
            "guard": "inviteIsUnwanted",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "invites-refused"
              }
            }
          },
          {
            "guard": "guestHasJustDeclined",
            "actions": "refuseSoSoonAfterDecline"
          },
          {
            "guard": "promptsTooOften",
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
            "guard": "guestIsMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-together"
              }
            }
          },
          {
            "guard": "guestIsInAParty",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-in-party"
              }
            }
          },
          {
            "guard": "asksSelf",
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
            "guard": "guestIsMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-together"
              }
            }
          },
          {
            "guard": "guestIsInAParty",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-in-party"
              }
            }
          },
          {
            "guard": "asksSelf",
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
            "guard": "actorIsHidden",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "actor-is-hidden"
              }
            }
          },
          {
            "guard": "actorIsLoggingIn",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-follow"
              }
            }
          },
          {
            "guard": "senderMayNotPlayPrivately",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-private-game"
              }
            }
          },
          {
            "guard": "actorLetSeatRunOut",
            "actions": "refuseUntilWaitIsOver"
          },
          {
            "guard": "gameIsUnknown",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "unknown-game"
              }
            }
          },
          {
            "guard": "gameIsDropInOnly",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "no-private-arena"
              }
            }
          },
          {
            "guard": "noArenaIsBigEnough",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "party-too-large"
              }
            }
          },
          {
            "guard": "anArenaHasRoom",
            "actions": "sendSoloToArena"
          },
          {
            "guard": "roomIsClaimed",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "others-are-first"
              }
            }
          },
          {
            "guard": "doesNotWait",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "no-room"
              }
            }
          },
          {
            "guard": "queueIsFull",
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
            "guard": "hasNoTicket",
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
            "guard": "actorIsHidden",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "actor-is-hidden"
              }
            }
          },
          {
            "guard": "actorIsLoggingIn",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-follow"
              }
            }
          },
          {
            "guard": "hasNoMatchToRejoin",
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
            "guard": "canPlayElsewhere",
            "actions": [
              "tellSoloOfFailure",
              "countRefusal",
              "sendSoloElsewhere"
            ]
          },
          {
            "guard": "holdsSeatThere",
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
            "guard": "canPlayElsewhere",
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
        ],
        "*": {
          "actions": {
            "type": "refuse",
            "params": {
              "reason": "party-not-found"
            }
          }
        }
      }
    },
    "active": {
      "type": "parallel",
      "description": "The party is in one state of each box at once.",
      "on": {
        "invite": [
          {
            "guard": "invitesSelf",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-target-self"
              }
            }
          },
          {
            "guard": "guestIsMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-together"
              }
            }
          },
          {
            "guard": "guestIsInAParty",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "guest-is-in-a-party"
              }
            }
          },
          {
            "guard": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-moderator"
              }
            }
          },
          {
            "guard": "inviteIsUnwanted",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "invites-refused"
              }
            }
          },
          {
            "guard": "actorCannotLiftBan",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "guest-is-banned"
              }
            }
          },
          {
            "guard": "isFull",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "no-room-for-guest"
              }
            }
          },
          {
            "guard": "guestIsInvited",
            "actions": "renewQuietly"
          },
          {
            "guard": "hasTooManyInvites",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "too-many-requests"
              }
            }
          },
          {
            "guard": "guestHasJustDeclined",
            "actions": "refuseSoSoonAfterDecline"
          },
          {
            "guard": "promptsTooOften",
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
            "guard": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "guard": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-moderator"
              }
            }
          },
          {
            "guard": "targetIsNotInvited",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "invite-not-found"
              }
            }
          },
          {
            "guard": "inviteIsBeyondActor",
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
            "guard": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "guard": "actorMayNot",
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
            "guard": "guestIsNotInvited",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "invite-not-found"
              }
            }
          },
          {
            "guard": "guestIsMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-together"
              }
            }
          },
          {
            "guard": "guestIsInAParty",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "must-leave-first"
              }
            }
          },
          {
            "guard": "isFull",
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
            "guard": "guestIsNotInvited",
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
            "guard": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "guard": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-moderator"
              }
            }
          },
          {
            "guard": "guestIsOffline",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "player-not-online"
              }
            }
          },
          {
            "guard": "guestHasNotAsked",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "join-request-not-found"
              }
            }
          },
          {
            "guard": "guestIsMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-together"
              }
            }
          },
          {
            "guard": "guestIsInAParty",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "guest-is-in-a-party"
              }
            }
          },
          {
            "guard": "isFull",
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
            "guard": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "guard": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-moderator"
              }
            }
          },
          {
            "guard": "guestIsOffline",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "player-not-online"
              }
            }
          },
          {
            "guard": "guestHasNotAsked",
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
            "guard": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "guard": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-moderator"
              }
            }
          },
          {
            "guard": "targetsSelf",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-target-self"
              }
            }
          },
          {
            "guard": "targetIsNoMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-member"
              }
            }
          },
          {
            "guard": "targetIsNoLower",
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
            "guard": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "guard": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-moderator"
              }
            }
          },
          {
            "guard": "nobodyIsAway"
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
            "guard": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "guard": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-leader"
              }
            }
          },
          {
            "guard": "targetsSelf",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-target-self"
              }
            }
          },
          {
            "guard": "targetIsNoMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-member"
              }
            }
          },
          {
            "guard": "targetIsAway",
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
            "guard": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "guard": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-leader"
              }
            }
          },
          {
            "guard": "targetsSelf",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-target-self"
              }
            }
          },
          {
            "guard": "targetIsNoMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-member"
              }
            }
          },
          {
            "guard": "targetIsModerator"
          },
          {
            "actions": "makeModerator"
          }
        ],
        "demote": [
          {
            "guard": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "guard": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-leader"
              }
            }
          },
          {
            "guard": "targetsSelf",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-target-self"
              }
            }
          },
          {
            "guard": "targetIsNoMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-member"
              }
            }
          },
          {
            "guard": "targetIsModerator",
            "actions": "makeMember"
          },
          {}
        ],
        "disband": [
          {
            "guard": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "guard": "actorMayNot",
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
            "guard": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "guard": "leaderIsOnTheWayElsewhere",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "actor-is-on-the-way"
              }
            }
          },
          {
            "guard": "outsiderNamesVisibleLeader",
            "actions": "warp"
          },
          {
            "guard": "isByOutsider",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-leader"
              }
            }
          },
          {
            "guard": "onlyStandInMay",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-stand-in"
              }
            }
          },
          {
            "guard": "actorMayNot",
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
            "guard": "actorIsNoMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-in-party"
              }
            }
          },
          {
            "guard": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "actor-leads"
              }
            }
          },
          {
            "guard": "leaderIsOutOfReach",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-follow"
              }
            }
          },
          {
            "guard": "actorIsWithLeader",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "already-there"
              }
            }
          },
          {
            "guard": "actorLacksOnlyASeat",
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
            "guard": "actorIsHidden",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "actor-is-hidden"
              }
            }
          },
          {
            "guard": "actorIsLoggingIn",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-follow"
              }
            }
          },
          {
            "guard": "onlyStandInMay",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-stand-in"
              }
            }
          },
          {
            "guard": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-leader"
              }
            }
          },
          {
            "guard": "senderMayNotPlayPrivately",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-private-game"
              }
            }
          },
          {
            "guard": "actorLetSeatRunOut",
            "actions": "refuseUntilWaitIsOver"
          },
          {
            "guard": "gameIsUnknown",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "unknown-game"
              }
            }
          },
          {
            "guard": "gameIsDropInOnly",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "no-private-arena"
              }
            }
          },
          {
            "guard": "noArenaIsBigEnough",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "party-too-large"
              }
            }
          },
          {
            "guard": "anArenaHasRoom",
            "actions": [
              "linkTicket",
              "callToArena"
            ]
          },
          {
            "guard": "roomIsClaimed",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "others-are-first"
              }
            }
          },
          {
            "guard": "doesNotWait",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "no-room"
              }
            }
          },
          {
            "guard": "queueIsFull",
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
            "guard": "hasNoTicket",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-queued"
              }
            }
          },
          {
            "guard": "onlyStandInMay",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "needs-stand-in"
              }
            }
          },
          {
            "guard": "actorMayNot",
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
            "guard": "actorIsHidden",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "actor-is-hidden"
              }
            }
          },
          {
            "guard": "actorIsLoggingIn",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "cannot-follow"
              }
            }
          },
          {
            "guard": "hasNoMatchToRejoin",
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
            "guard": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-member"
              }
            }
          },
          {
            "guard": "actorIsMuted",
            "actions": "refuseWhileMuted"
          },
          {
            "guard": "isMutedForActor",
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
            "guard": "versionIsStale",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "precondition-failed"
              }
            }
          },
          {
            "guard": "actorMayNot",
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
            "guard": "actorMayNot",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-in-party"
              }
            }
          },
          {
            "guard": "hasOneMember",
            "target": "disbanded",
            "actions": "endByLastDeparture"
          },
          {
            "guard": "actorLeads",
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
            "guard": "hasOneMember",
            "target": "disbanded",
            "actions": "endByLastDeparture"
          },
          {
            "guard": "actorLeads",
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
            "guard": "targetIsNoMember",
            "actions": {
              "type": "refuse",
              "params": {
                "reason": "not-in-party"
              }
            }
          },
          {
            "guard": "hasOneMember",
            "target": "disbanded",
            "actions": "endByStaff"
          },
          {
            "guard": "targetLeads",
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
            "guard": "hasReconnectGrace",
            "actions": "markAway"
          },
          {
            "guard": "hasOneMember",
            "target": "disbanded",
            "actions": "endByLastDeparture"
          },
          {
            "guard": "actorLeads",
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
            "guard": "actorIsAway",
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
            "guard": "arrivesAsCalled",
            "actions": "noteArrival"
          },
          {
            "guard": "movedBeforeTheCall",
            "actions": "callAgainIfSentAway"
          },
          {
            "guard": "leaderChoseToMove",
            "actions": [
              "noteOwnMove",
              "warp"
            ]
          },
          {
            "guard": "leaderWasSentAway",
            "actions": [
              "noteOwnMove",
              "leaveOthersInGame"
            ]
          },
          {
            "guard": "followerLeftTheirGame",
            "actions": "followFromThere"
          },
          {
            "guard": "cameToFirstServer",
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
            "guard": "canPlayElsewhere",
            "actions": [
              "tellOfFailure",
              "tellOthersOfFailure",
              "endMove",
              "countRefusal",
              "callElsewhere"
            ]
          },
          {
            "guard": "playFailedForItsActor",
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
            "guard": "partyCanWaitTogether",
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
            "guard": "wasSentThere",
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
            "guard": "wasRejoining",
            "actions": [
              "tellSoloOfLoss",
              "releaseSeatThere"
            ]
          },
          {
            "guard": "memberIsInAnotherMatch",
            "actions": [
              "waitForTheirMatch",
              "releaseSeatThere"
            ]
          },
          {
            "guard": "canPlayElsewhere",
            "actions": [
              "tellOfLoss",
              "callElsewhere"
            ]
          },
          {
            "guard": "playFailedForAll",
            "actions": [
              "tellOfLoss",
              "callOffPlay",
              "returnToQueue"
            ]
          },
          {
            "guard": "partyCanWaitTogether",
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
            "guard": "hasOneMember",
            "target": "disbanded",
            "actions": "endByLastDeparture"
          },
          {
            "guard": "actorLeads",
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
        ],
        "*": {
          "actions": "failForLackOfARule"
        }
      },
      "always": {
        "guard": "standInHasChanged",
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
                    "guard": "versionIsStale",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "precondition-failed"
                      }
                    }
                  },
                  {
                    "guard": "actorMayNot",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "not-leader"
                      }
                    }
                  },
                  {
                    "guard": "senderLacksPermission",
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
                    "guard": "versionIsStale",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "precondition-failed"
                      }
                    }
                  },
                  {
                    "guard": "actorMayNot",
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
                    "guard": "guestIsMember",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-together"
                      }
                    }
                  },
                  {
                    "guard": "guestIsInAParty",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-in-party"
                      }
                    }
                  },
                  {
                    "guard": "isNotTyped",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-not-public"
                      }
                    }
                  },
                  {
                    "guard": "guestIsBanned",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-banned"
                      }
                    }
                  },
                  {
                    "guard": "guestHasAsked",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "join-request-pending"
                      }
                    }
                  },
                  {
                    "guard": "guestIsCoolingDown",
                    "actions": "refuseUntilCooledDown"
                  },
                  {
                    "guard": "isFull",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-full"
                      }
                    }
                  },
                  {
                    "guard": "hasTooManyRequests",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "too-many-requests"
                      }
                    }
                  },
                  {
                    "guard": "promptsTooOften",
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
                    "guard": "guestIsMember",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-together"
                      }
                    }
                  },
                  {
                    "guard": "guestIsInAParty",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-in-party"
                      }
                    }
                  },
                  {
                    "guard": "guestIsBanned",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-banned"
                      }
                    }
                  },
                  {
                    "guard": "guestHasAsked",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "join-request-pending"
                      }
                    }
                  },
                  {
                    "guard": "guestIsCoolingDown",
                    "actions": "refuseUntilCooledDown"
                  },
                  {
                    "guard": "isFull",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-full"
                      }
                    }
                  },
                  {
                    "guard": "hasTooManyRequests",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "too-many-requests"
                      }
                    }
                  },
                  {
                    "guard": "promptsTooOften",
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
                    "guard": "versionIsStale",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "precondition-failed"
                      }
                    }
                  },
                  {
                    "guard": "actorMayNot",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "not-leader"
                      }
                    }
                  },
                  {
                    "guard": "senderLacksPermission",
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
                    "guard": "versionIsStale",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "precondition-failed"
                      }
                    }
                  },
                  {
                    "guard": "actorMayNot",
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
                    "guard": "guestIsMember",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-together"
                      }
                    }
                  },
                  {
                    "guard": "guestIsInAParty",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-in-party"
                      }
                    }
                  },
                  {
                    "guard": "guestIsBanned",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-banned"
                      }
                    }
                  },
                  {
                    "guard": "isFull",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-full"
                      }
                    }
                  },
                  {
                    "guard": "promptsTooOften",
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
                    "guard": "guestIsMember",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-together"
                      }
                    }
                  },
                  {
                    "guard": "guestIsInAParty",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "already-in-party"
                      }
                    }
                  },
                  {
                    "guard": "guestIsBanned",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-banned"
                      }
                    }
                  },
                  {
                    "guard": "isFull",
                    "actions": {
                      "type": "refuse",
                      "params": {
                        "reason": "party-full"
                      }
                    }
                  },
                  {
                    "guard": "promptsTooOften",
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
                    "guard": "hasOneMember",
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
});
