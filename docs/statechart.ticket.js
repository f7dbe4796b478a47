import { createMachine } from 'xstate';

export const machine = createMachine({
  "id": "ticket",
  "initial": "gathering",
  "states": {
    "gathering": {
      "description": "Somebody is in a match, or has not answered. Keeps its place, and holds no seat.",
      "on": {
        "cancelled": {
          "target": "ended",
          "description": "is cancelled",
          "actions": {
            "type": "end",
            "params": {
              "ending": "cancelled"
            }
          }
        },
        "replaced": {
          "target": "ended",
          "description": "the party plays something else",
          "actions": {
            "type": "end",
            "params": {
              "ending": "replaced"
            }
          }
        },
        "partyEnded": {
          "target": "ended",
          "description": "the party ends",
          "actions": {
            "type": "end",
            "params": {
              "ending": "party-ended"
            }
          }
        },
        "joinedParty": {
          "target": "ended",
          "description": "a solo player joins a party",
          "actions": {
            "type": "end",
            "params": {
              "ending": "joined-party"
            }
          }
        },
        "reviewed": [
          {
            "target": "ended",
            "description": "no arena takes a party of its size",
            "actions": {
              "type": "end",
              "params": {
                "ending": "too-large"
              }
            },
            "guard": "isTooLarge"
          },
          {
            "target": "waiting",
            "description": "all are ready",
            "guard": "allAreReady",
            "actions": "setLineup"
          },
          {
            "target": "gathering",
            "description": "somebody is playing, or is asked",
            "actions": "setLineup"
          }
        ],
        "placedWithoutTicket": {
          "target": "ended",
          "description": "a play request without wait finds seats",
          "actions": {
            "type": "end",
            "params": {
              "ending": "placed"
            }
          }
        },
        "avoidanceEnded": {
          "actions": "forgetRefusals"
        },
        "graceExpired": {
          "target": "ended",
          "description": "nobody is back within the reconnect grace",
          "actions": {
            "type": "end",
            "params": {
              "ending": "absent"
            }
          }
        },
        "timedOut": {
          "target": "ended",
          "description": "after the queue timeout",
          "actions": {
            "type": "end",
            "params": {
              "ending": "timed-out"
            }
          }
        }
      }
    },
    "waiting": {
      "description": "All are ready, and no arena has room.",
      "on": {
        "cancelled": {
          "target": "ended",
          "description": "is cancelled",
          "actions": {
            "type": "end",
            "params": {
              "ending": "cancelled"
            }
          }
        },
        "replaced": {
          "target": "ended",
          "description": "the party plays something else",
          "actions": {
            "type": "end",
            "params": {
              "ending": "replaced"
            }
          }
        },
        "partyEnded": {
          "target": "ended",
          "description": "the party ends",
          "actions": {
            "type": "end",
            "params": {
              "ending": "party-ended"
            }
          }
        },
        "joinedParty": {
          "target": "ended",
          "description": "a solo player joins a party",
          "actions": {
            "type": "end",
            "params": {
              "ending": "joined-party"
            }
          }
        },
        "reviewed": [
          {
            "target": "ended",
            "description": "no arena takes a party of its size",
            "actions": {
              "type": "end",
              "params": {
                "ending": "too-large"
              }
            },
            "guard": "isTooLarge"
          },
          {
            "target": "waiting",
            "description": "all are ready",
            "guard": "allAreReady",
            "actions": "setLineup"
          },
          {
            "target": "gathering",
            "description": "somebody is playing, or is asked",
            "actions": "setLineup"
          }
        ],
        "placedWithoutTicket": {
          "target": "ended",
          "description": "a play request without wait finds seats",
          "actions": {
            "type": "end",
            "params": {
              "ending": "placed"
            }
          }
        },
        "avoidanceEnded": {
          "actions": "forgetRefusals"
        },
        "graceExpired": {
          "target": "ended",
          "description": "nobody is back within the reconnect grace",
          "actions": {
            "type": "end",
            "params": {
              "ending": "absent"
            }
          }
        },
        "timedOut": {
          "target": "ended",
          "description": "after the queue timeout",
          "actions": {
            "type": "end",
            "params": {
              "ending": "timed-out"
            }
          }
        },
        "called": {
          "target": "called",
          "description": "seats come free, and its turn has come",
          "actions": "countCall"
        }
      }
    },
    "called": {
      "description": "Seats are held, and the players are on their way.",
      "on": {
        "cancelled": {
          "target": "ended",
          "description": "is cancelled",
          "actions": {
            "type": "end",
            "params": {
              "ending": "cancelled"
            }
          }
        },
        "replaced": {
          "target": "ended",
          "description": "the party plays something else",
          "actions": {
            "type": "end",
            "params": {
              "ending": "replaced"
            }
          }
        },
        "partyEnded": {
          "target": "ended",
          "description": "the party ends",
          "actions": {
            "type": "end",
            "params": {
              "ending": "party-ended"
            }
          }
        },
        "joinedParty": {
          "target": "ended",
          "description": "a solo player joins a party",
          "actions": {
            "type": "end",
            "params": {
              "ending": "joined-party"
            }
          }
        },
        "called": {
          "actions": "countCall"
        },
        "playerArrived": {
          "actions": "noteArrival"
        },
        "turnedAway": {
          "target": "waiting",
          "description": "is turned away, and keeps its old place",
          "actions": "avoidServers"
        },
        "holdsEnded": [
          {
            "target": "ended",
            "description": "the players have arrived",
            "actions": {
              "type": "end",
              "params": {
                "ending": "placed"
              }
            },
            "guard": "somebodyHasArrived"
          },
          {
            "target": "gathering",
            "description": "nobody gets there",
            "actions": "checkAtOnce"
          }
        ]
      }
    },
    "ended": {
      "type": "final",
      "description": "The members read why, unless they are in their match."
    }
  }
});
