import { createMachine } from 'xstate';

export const machine = createMachine({
  "id": "move",
  "initial": "idle",
  "on": {
    "called": {
      "target": ".moving",
      "description": "is called with the party",
      "actions": "addPendingMove"
    },
    "sentAlone": {
      "target": ".movingAlone",
      "description": "is sent to the leader",
      "actions": [
        "keepFollowLater",
        "addPendingMove"
      ]
    },
    "calledInMatch": {
      "target": ".afterMatch",
      "description": "the leader moves during their match"
    },
    "disconnected": {
      "target": ".idle",
      "description": "disconnects",
      "actions": [
        "forgetOffers",
        "forgetPendingMoves"
      ]
    },
    "offered": {
      "actions": "noteOffer"
    },
    "arrived": {
      "actions": "endPendingMove"
    },
    "moveFailed": {
      "actions": "endPendingMove"
    }
  },
  "states": {
    "idle": {
      "description": "Nothing is asked of the member.",
      "entry": "clearDeadline",
      "on": {
        "offered": {
          "target": "offered",
          "description": "is offered [Follow]",
          "actions": "noteOffer"
        },
        "moveFailed": {
          "target": "leftBehind",
          "description": "a late report says that the move failed",
          "actions": "endPendingMove"
        },
        "leaderLeftGame": {
          "target": "nextLobby",
          "description": "the leader leaves their game"
        }
      }
    },
    "offered": {
      "description": "May click [Follow].",
      "entry": {
        "type": "setDeadline",
        "params": {
          "ms": 60000
        }
      },
      "on": {
        "offered": {
          "target": "offered",
          "reenter": true,
          "actions": "noteOffer"
        },
        "leaderLeftGame": {
          "target": "nextLobby",
          "description": "the leader leaves their game"
        },
        "timedOut": {
          "target": "idle",
          "description": "after 1 min",
          "actions": "forgetOffers"
        }
      }
    },
    "moving": {
      "description": "On the way with the party.",
      "entry": {
        "type": "setDeadline",
        "params": {
          "ms": 45000
        }
      },
      "on": {
        "arrived": {
          "target": "idle",
          "description": "arrives",
          "actions": "endPendingMove",
          "guard": "isDestination"
        },
        "moveFailed": {
          "target": "failed",
          "description": "is turned away",
          "guard": "isDestination",
          "actions": "endPendingMove"
        },
        "movedElsewhere": {
          "target": "idle",
          "description": "goes elsewhere"
        },
        "notCalled": {
          "target": "idle",
          "description": "the leader moves on without them"
        },
        "reported": {
          "target": "idle",
          "description": "no result after 45 s, or 5 s after another member's move failed"
        }
      }
    },
    "movingAlone": {
      "description": "On the way, and nobody waits for the result.",
      "entry": {
        "type": "setDeadline",
        "params": {
          "ms": 45000
        }
      },
      "on": {
        "arrived": {
          "target": "idle",
          "description": "arrives",
          "actions": "endPendingMove",
          "guard": "isDestination"
        },
        "moveFailed": [
          {
            "guard": "isOtherDestination",
            "actions": "endPendingMove"
          },
          {
            "target": "afterMatch",
            "description": "is turned away, or after 45 s",
            "guard": "followsAfterMatch",
            "actions": "endPendingMove"
          },
          {
            "target": "nextLobby",
            "description": "is turned away, or after 45 s",
            "guard": "followsLater",
            "actions": "endPendingMove"
          },
          {
            "target": "idle",
            "description": "is turned away, or after 45 s",
            "actions": "endPendingMove"
          }
        ],
        "timedOut": [
          {
            "target": "afterMatch",
            "description": "is turned away, or after 45 s",
            "guard": "followsAfterMatch",
            "actions": "forgetOffers"
          },
          {
            "target": "nextLobby",
            "description": "is turned away, or after 45 s",
            "guard": "followsLater",
            "actions": "forgetOffers"
          },
          {
            "target": "idle",
            "description": "is turned away, or after 45 s",
            "actions": "forgetOffers"
          }
        ],
        "movedElsewhere": [
          {
            "target": "nextLobby",
            "description": "goes elsewhere",
            "guard": "followsLater"
          },
          {
            "target": "idle",
            "description": "goes elsewhere"
          }
        ],
        "leaderLeftGame": {
          "actions": "followFromNextLobby"
        },
        "matchEnded": {
          "target": "nextLobby",
          "description": "the match ends",
          "actions": "forgetOffers"
        },
        "cameToLobby": {
          "target": "idle",
          "description": "comes to a lobby",
          "actions": "forgetOffers"
        }
      }
    },
    "failed": {
      "description": "Turned away. The leader has not been told yet.",
      "entry": {
        "type": "setDeadline",
        "params": {
          "ms": 5000
        }
      },
      "on": {
        "arrived": {
          "target": "idle",
          "description": "arrives",
          "actions": "endPendingMove"
        },
        "notCalled": {
          "target": "idle",
          "description": "the leader moves on without them"
        },
        "movedElsewhere": {
          "target": "idle",
          "description": "goes elsewhere",
          "guard": "isByChoice"
        },
        "leaderLeftGame": {
          "target": "nextLobby",
          "description": "the leader leaves their game"
        },
        "reported": {
          "target": "leftBehind",
          "description": "all moves have a result, or after 5 s"
        }
      }
    },
    "leftBehind": {
      "description": "Was turned away, and is called at the leader's next move.",
      "entry": {
        "type": "setDeadline",
        "params": {
          "ms": 7200000
        }
      },
      "on": {
        "arrived": {
          "target": "idle",
          "description": "arrives",
          "actions": "endPendingMove"
        },
        "notCalled": {
          "target": "idle",
          "description": "the leader moves on without them"
        },
        "movedElsewhere": {
          "target": "idle",
          "description": "goes elsewhere",
          "guard": "isByChoice"
        },
        "leaderLeftGame": {
          "target": "nextLobby",
          "description": "the leader leaves their game"
        },
        "timedOut": {
          "target": "idle",
          "description": "after 2 h"
        }
      }
    },
    "afterMatch": {
      "description": "Follows when their match is over.",
      "entry": {
        "type": "setDeadline",
        "params": {
          "ms": 7200000
        }
      },
      "on": {
        "arrived": {
          "target": "idle",
          "description": "arrives",
          "actions": "endPendingMove"
        },
        "matchEnded": {
          "target": "nextLobby",
          "description": "the match ends",
          "actions": "forgetOffers"
        },
        "cameToLobby": {
          "target": "idle",
          "description": "comes to a lobby",
          "actions": "forgetOffers"
        },
        "movedElsewhere": {
          "target": "nextLobby",
          "description": "goes to another game"
        },
        "timedOut": {
          "target": "nextLobby",
          "description": "after 2 h"
        }
      }
    },
    "nextLobby": {
      "description": "Plays on, and follows from the next lobby.",
      "entry": {
        "type": "setDeadline",
        "params": {
          "ms": 7200000
        }
      },
      "on": {
        "arrived": {
          "target": "idle",
          "description": "arrives",
          "actions": "endPendingMove"
        },
        "cameToLobby": {
          "target": "idle",
          "description": "comes to a lobby",
          "actions": "forgetOffers"
        },
        "timedOut": {
          "target": "idle",
          "description": "after 2 h"
        }
      }
    }
  }
});
