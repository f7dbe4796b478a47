openapi: 3.0.3
info:
  title: Quelea
  version: "1"
  license: { name: AGPL-3.0, url: "https://www.gnu.org/licenses/agpl-3.0.html" }
  description: |
    Parties for Minecraft proxy networks.

    Proxies report who is online, send their players' commands, and listen to the event stream. Every error is a
    problem document (RFC 9457) with [a stable `code`](/docs/problems.md); each operation lists its refusals in the order in which they are
    checked. Unknown request fields are ignored, and clients must ignore unknown fields and event types in turn.

    To try it here, report a login for Ada (the example), and one for Bo with the id `00000000-0000-0000-0000-00000000000b`.
    Then let Ada invite Bo. **A proxy that sends no heartbeat for 45 seconds loses its players**, so send one now and then, or
    start the service with `QUELEA_PROXY_TIMEOUT=1h`. This page cannot show a stream: read one with
    `curl -N 127.0.0.1:8080/v1/events`.

    Each operation names in `x-scope` what a client needs for it, or else it gets `forbidden`. `game` includes `read`,
    and `proxy` both; `staff` stands by itself. Without `proxy`, the event stream has no chat, and without `proxy` or
    `staff`, parties and events are shown as if their hidden members had left.

    A body may have 16 kB, preferences 64 kB, a lookup 256 kB, a report of arenas or a batch of reports 512 kB,
    and a snapshot 32 MB and
    100,000 players.
servers:
  - url: /
security:
  - bearer: []
tags:
  - { name: parties, description: What is done to a party. }
  - { name: players, description: What a player does or has. }
  - { name: proxies, description: Who is online. }
  - { name: games, description: Game servers and their arenas. }
  - { name: staff, description: Moderation. All of it is in the audit. }
  - { name: events, description: What has happened. }
  - { name: health, description: Whether a replica can work. }

paths:
  /health:
    get:
      operationId: getHealth
      tags: [health]
      summary: Ask whether this replica can take commands
      security: []
      responses:
        "200": { $ref: "#/components/responses/Up" }
        "503": { $ref: "#/components/responses/Down" }
        default: { $ref: "#/components/responses/Problem" }

  /health/readiness:
    get:
      operationId: getReadiness
      tags: [health]
      summary: The same as /health
      security: []
      responses:
        "200": { $ref: "#/components/responses/Up" }
        "503": { $ref: "#/components/responses/Down" }
        default: { $ref: "#/components/responses/Problem" }

  /health/liveness:
    get:
      operationId: getLiveness
      tags: [health]
      summary: Ask whether this replica is running
      description: It does not depend on the store, since a restart would mend nothing there.
      security: []
      responses:
        "200": { $ref: "#/components/responses/Up" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties:
    post:
      operationId: createParty
      x-scope: proxy
      x-commands: [create]
      tags: [parties]
      summary: Create a party
      description: >-
        Refusals: `player-not-online`, `already-in-party`.
      parameters:
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CreatePartyRequest" } } }
      responses:
        "201": { $ref: "#/components/responses/Party" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/invites:
    post:
      operationId: invite
      x-scope: proxy
      x-commands: [invite]
      tags: [parties]
      summary: Invite a player by name
      description: >-
        Creates a party if the actor has none. Lifts the target's ban, and refreshes an earlier invite. An invite
        reserves no place. Refusals: `player-not-online`, `cannot-target-self`, `already-in-party`, `not-leader`,
        `invites-refused`, `party-banned` (only the leader and moderators lift a ban), `party-full`, `too-many-requests`.
      parameters:
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/InviteRequest" } } }
      responses:
        "201":
          description: The invite.
          content: { application/json: { schema: { $ref: "#/components/schemas/Invite" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/{partyId}:
    get:
      operationId: getParty
      x-scope: read
      tags: [parties]
      summary: Read a party
      description: >-
        Refusals: `party-not-found`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IfNoneMatch" }
      responses:
        "200": { $ref: "#/components/responses/Party" }
        "304": { $ref: "#/components/responses/NotModified" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/{partyId}/kick:
    post:
      operationId: kick
      x-scope: proxy
      x-commands: [kick]
      tags: [parties]
      summary: Remove a member
      description: >-
        The player can neither join nor ask again until the leader invites them. Refusals: `party-not-found`,
        `precondition-failed`, `not-leader`, `cannot-target-self`, `not-member`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IfMatch" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/TargetRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Party" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/{partyId}/promote:
    post:
      operationId: promote
      x-scope: proxy
      x-commands: [promote]
      tags: [parties]
      summary: Make a member the leader
      description: >-
        Closes a public party. Refusals: `party-not-found`, `precondition-failed`, `not-leader`, `cannot-target-self`,
        `not-member`, `member-away`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IfMatch" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/TargetRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Party" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/{partyId}/disband:
    post:
      operationId: disband
      x-scope: proxy
      x-commands: [disband]
      tags: [parties]
      summary: End a party
      description: >-
        Refusals: `party-not-found`, `precondition-failed`, `not-leader`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IfMatch" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ActorRequest" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/{partyId}/warp:
    post:
      operationId: warp
      x-scope: game
      x-commands: [warp]
      tags: [parties]
      summary: Call the party to a server
      description: >-
        A server that nobody follows to gets 202 and no event. Refusals: `party-not-found`, `precondition-failed`, `not-leader`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IfMatch" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/WarpRequest" } } }
      responses:
        "202": { description: The event is on its way. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/{partyId}/chat:
    post:
      operationId: chat
      x-scope: proxy
      x-commands: [chat]
      tags: [parties]
      summary: Say something to the party
      description: >-
        Refusals: `party-not-found`, `not-member`, `muted`, `party-muted`, `chat-flood`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ChatRequest" } } }
      responses:
        "202": { description: The event is on its way. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/{partyId}/public:
    post:
      operationId: setPublic
      x-scope: proxy
      x-commands: [makePublic, makePrivate]
      tags: [parties]
      summary: Open a party to everyone, or close it
      description: >-
        Closing keeps the members. Setting the value that it has changes nothing. Refusals: `party-not-found`,
        `precondition-failed`, `not-leader`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IfMatch" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/VisibilityRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Party" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/{partyId}/invites/revoke:
    post:
      operationId: revokeInvite
      x-scope: proxy
      x-commands: [revoke]
      tags: [parties]
      summary: Withdraw an invite
      description: >-
        The leader and moderators may withdraw any, and others their own.
        Refusals: `party-not-found`, `precondition-failed`, `not-leader`, `invite-not-found`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IfMatch" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/TargetRequest" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/{partyId}/kick-away:
    post:
      operationId: kickAway
      x-scope: proxy
      x-commands: [kickAway]
      tags: [parties]
      summary: Remove all members who are away
      description: >-
        Nobody is banned, and only those of a lower role than the actor's go.
        Refusals: `party-not-found`, `precondition-failed`, `not-leader`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IfMatch" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ActorRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Party" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/{partyId}/role:
    post:
      operationId: setRole
      x-scope: proxy
      x-commands: [mod, demote]
      tags: [parties]
      summary: Make or unmake a moderator
      description: >-
        Setting the role that they have changes nothing.
        Refusals: `party-not-found`, `precondition-failed`, `not-leader`, `cannot-target-self`, `not-member`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IfMatch" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RoleRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Party" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/{partyId}/all-invite:
    post:
      operationId: setAllInvite
      x-scope: proxy
      x-commands: [allInvite]
      tags: [parties]
      summary: Let all members invite, or not
      description: >-
        Refusals: `party-not-found`, `precondition-failed`, `not-leader`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IfMatch" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/SwitchRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Party" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/{partyId}/mute:
    post:
      operationId: setMuted
      x-scope: proxy
      x-commands: [mute]
      tags: [parties]
      summary: Let only the leader and moderators chat, or all
      description: >-
        Refusals: `party-not-found`, `precondition-failed`, `not-leader`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IfMatch" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/SwitchRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Party" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/{partyId}/join-requests/accept:
    post:
      operationId: acceptJoinRequest
      x-scope: proxy
      x-commands: [approve]
      tags: [parties]
      summary: Let a requester in
      description: >-
        Refusals: `party-not-found`, `precondition-failed`, `not-leader`, `player-not-online`,
        `join-request-not-found`, `already-in-party`, `party-full`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IfMatch" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AnswerRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Party" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/parties/{partyId}/join-requests/reject:
    post:
      operationId: rejectJoinRequest
      x-scope: proxy
      x-commands: [reject]
      tags: [parties]
      summary: Turn a requester down
      description: >-
        Starts their cooldown. Refusals: `party-not-found`, `precondition-failed`, `not-leader`, `player-not-online`,
        `join-request-not-found`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IfMatch" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AnswerRequest" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/party:
    get:
      operationId: getPartyOfPlayer
      x-scope: read
      tags: [players]
      summary: Read a player's party
      description: >-
        Answers 200 rather than 304 where the tag may have come from an earlier party of that player. Refusals:
        `not-in-party`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IfNoneMatch" }
      responses:
        "200": { $ref: "#/components/responses/Party" }
        "304": { $ref: "#/components/responses/NotModified" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/invites:
    get:
      operationId: listInvites
      x-scope: read
      tags: [players]
      summary: List a player's open invites
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
      responses:
        "200":
          description: The invites, the one that expires first at the top.
          content: { application/json: { schema: { $ref: "#/components/schemas/InviteList" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/invites/{partyId}/accept:
    post:
      operationId: acceptInvite
      x-scope: proxy
      x-commands: [accept]
      tags: [players]
      summary: Accept an invite
      description: >-
        Refusals: `invite-not-found`, `already-in-party`, `party-full`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: false
        content: { application/json: { schema: { $ref: "#/components/schemas/AcceptRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Party" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/invites/{partyId}/deny:
    post:
      operationId: denyInvite
      x-scope: proxy
      x-commands: [deny]
      tags: [players]
      summary: Decline an invite
      description: >-
        Refusals: `invite-not-found`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/party/join:
    post:
      operationId: joinParty
      x-scope: proxy
      x-commands: [join]
      tags: [players]
      summary: Join the public party of any of its members
      description: >-
        Refusals: `player-not-online`, `already-in-party`, `cannot-target-self`, `target-not-in-party`,
        `party-not-public`, `party-banned`, `party-full`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/JoinPartyRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Party" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/party/requests:
    post:
      operationId: requestJoin
      x-scope: proxy
      x-commands: [request]
      tags: [players]
      summary: Ask to join the party of any of its members
      description: >-
        A public party lets the player in at once (200). Refusals: `player-not-online`, `already-in-party`,
        `cannot-target-self`, `target-not-in-party`, `party-banned`, `join-request-pending`, `join-request-cooldown`,
        `party-full`, `too-many-requests`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/JoinPartyRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Party" }
        "201":
          description: The leader has been asked.
          content: { application/json: { schema: { $ref: "#/components/schemas/JoinRequest" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/party/leave:
    post:
      operationId: leaveParty
      x-scope: proxy
      x-commands: [leave]
      tags: [players]
      summary: Leave the party
      description: >-
        A leader is succeeded by the longest-standing moderator who is present, or else member. Refusals: `not-in-party`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/party/go:
    post:
      operationId: goToLeader
      x-scope: proxy
      x-commands: [go]
      tags: [players]
      summary: Take a member to their leader's server
      description: >-
        Refusals: `not-in-party`, `cannot-target-self`, `cannot-follow`, `already-there`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      responses:
        "202": { description: Their proxy is being told. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/preferences:
    get:
      operationId: getPreferences
      x-scope: proxy
      tags: [players]
      summary: Read a player's preferences
      description: A player who has chosen nothing has the defaults, also if they have never been online.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
      responses:
        "200":
          description: The preferences.
          content: { application/json: { schema: { $ref: "#/components/schemas/Preferences" } } }
        default: { $ref: "#/components/responses/Problem" }
    put:
      operationId: replacePreferences
      x-scope: proxy
      tags: [players]
      summary: Replace a player's preferences
      description: They are kept for a year after this, or after the player's last login.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Preferences" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: deletePreferences
      x-scope: proxy
      tags: [players]
      summary: Put a player's preferences back to the defaults
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/standing:
    put:
      operationId: setStanding
      x-scope: game
      tags: [players]
      summary: Mute or hide a player, or undo that
      description: >-
        Changes the fields that it names. A plugin replaces or lifts only the mute and the hiding of the same `source`,
        never staff's. A mute outlives logins. `hidden` lasts until the player logs out, and hides nobody who is offline.
        Refusals: `too-many-sources`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Standing" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/reports:
    post:
      operationId: reportPlayer
      x-scope: proxy
      tags: [players]
      summary: Report a present or recent fellow member to staff
      description: >-
        Keeps the last hour of their conversation for a week, and tells staff who are online. Refusals:
        `player-not-online`, `too-many-reports`, `not-recent-member`, `cannot-target-self`, `already-reported`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReportPlayerRequest" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/commands:
    post:
      operationId: runCommand
      x-scope: proxy
      tags: [players]
      summary: Run a line that a player typed
      description: Answers 200 also when the party's rules refuse, since the refusal is a message like any other.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CommandRequest" } } }
      responses:
        "200":
          description: What to show that player. Everybody else hears through their proxy's directives.
          content: { application/json: { schema: { $ref: "#/components/schemas/CommandReply" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/suggestions:
    get:
      operationId: suggest
      x-scope: proxy
      tags: [players]
      summary: Complete a line that a player is typing
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - name: line
          in: query
          required: true
          allowReserved: true
          schema: { $ref: "#/components/schemas/Line" }
      responses:
        "200":
          description: Up to 30 texts, each of which could replace what follows the line's last space.
          content: { application/json: { schema: { $ref: "#/components/schemas/Suggestions" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/plugin:
    get:
      operationId: getPluginSettings
      x-scope: proxy
      tags: [proxies]
      summary: Ask which permissions matter
      description: A plugin asks whenever its stream opens, and reports those of them that each player holds.
      responses:
        "200":
          description: What a plugin needs to know.
          content: { application/json: { schema: { $ref: "#/components/schemas/PluginSettings" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/proxies/{proxyId}/players:
    put:
      operationId: replaceProxyPlayers
      x-scope: proxy
      tags: [proxies]
      summary: Report all of a proxy's players
      description: >-
        Those left out are disconnected. A player who logged in on another proxy in the last 5 seconds stays there, since
        the snapshot may be older than that.
      parameters:
        - { $ref: "#/components/parameters/ProxyId" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Snapshot" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/proxies/{proxyId}/players/{playerId}:
    put:
      operationId: playerLogin
      x-scope: proxy
      tags: [proxies]
      summary: Report a login
      description: >-
        The player stays online for as long as their proxy sends heartbeats: 45 seconds without one disconnect them.
        Repeated with the same `connectionId`, it updates the fields that it has.
      parameters:
        - { $ref: "#/components/parameters/ProxyId" }
        - { $ref: "#/components/parameters/PlayerId" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Login" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: playerDisconnect
      x-scope: proxy
      tags: [proxies]
      summary: Report a disconnect
      description: >-
        Counts only if the player is on this proxy and, where `connectionId` is given, on that connection. Drops their
        invites, and takes them out of their party or starts their reconnect grace.
      parameters:
        - { $ref: "#/components/parameters/ProxyId" }
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/ConnectionId" }
      responses:
        "204": { description: Noted. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/proxies/{proxyId}/players/{playerId}/server:
    put:
      operationId: playerMoved
      x-scope: proxy
      tags: [proxies]
      summary: Report that a player is now on a server
      description: >-
        A leader's move warps the party, unless it is their first server, follows a kick, or is one that the party
        asked for. A server in a login or a snapshot warps nothing, so report a move here first.
      parameters:
        - { $ref: "#/components/parameters/ProxyId" }
        - { $ref: "#/components/parameters/PlayerId" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Move" } } }
      responses:
        "204": { description: Noted. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/proxies/{proxyId}/players/{playerId}/failed-move:
    put:
      operationId: playerMoveFailed
      x-scope: proxy
      tags: [proxies]
      summary: Report that a `connect` directive could not be carried out
      description: The player is told why. A party that was on its way to a match is placed elsewhere. A repeat does nothing.
      parameters:
        - { $ref: "#/components/parameters/ProxyId" }
        - { $ref: "#/components/parameters/PlayerId" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/FailedMove" } } }
      responses:
        "204": { description: Noted. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/proxies/{proxyId}/digest:
    put:
      operationId: compareDigest
      x-scope: proxy
      tags: [proxies]
      summary: Ask whether a snapshot would change anything
      description: >-
        For the regular snapshot of a proxy whose reports have all been delivered. If the answer is not `isSame`, send
        the snapshot. The digest leaves out `hidden`, so send the snapshot at once if it would have that field.
      parameters:
        - { $ref: "#/components/parameters/ProxyId" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Digest" } } }
      responses:
        "200":
          description: Whether the service has the same players.
          content: { application/json: { schema: { $ref: "#/components/schemas/DigestComparison" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/proxies/{proxyId}/reports:
    put:
      operationId: reportBatch
      x-scope: proxy
      tags: [proxies]
      summary: Report the logins, moves and disconnects that have piled up
      description: >-
        Each entry does what its own request does, and costs the service far less. A batch may name each player only
        once, so that it can safely be sent again. The entries on the members of one party are applied in their order.
        If the answer is an error, some of the entries may have been applied.
      parameters:
        - { $ref: "#/components/parameters/ProxyId" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReportBatch" } } }
      responses:
        "204": { description: Noted. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/proxies/{proxyId}/directives:
    get:
      operationId: streamDirectives
      x-scope: proxy
      tags: [proxies]
      summary: Listen to what this proxy should do for its players
      description: >-
        Server-sent events: `message`, whose data is a `MessageDirective`, and `connect`, whose data is a
        `ConnectDirective`. The stream resumes, keeps alive and ends as `/v1/events` does. A `connect` that is more
        than 10 seconds old is not replayed.
      parameters:
        - { $ref: "#/components/parameters/ProxyId" }
        - { $ref: "#/components/parameters/LastEventId" }
      responses:
        "200": { $ref: "#/components/responses/Stream" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/proxies/{proxyId}/heartbeat:
    put:
      operationId: proxyHeartbeat
      x-scope: proxy
      tags: [proxies]
      summary: Give a sign of life
      description: >-
        Logins and snapshots count as one too. The players of a proxy that stays silent are disconnected.
      parameters:
        - { $ref: "#/components/parameters/ProxyId" }
      responses:
        "204": { description: Noted. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/lookup:
    post:
      operationId: lookUpPlayers
      x-scope: read
      tags: [players]
      summary: Read up to 1,000 players and their parties
      description: >-
        Those who are offline and not in a party are left out, and so are hidden players, unless the client has
        the scope `staff`. It changes nothing, and stores no answer.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/LookupRequest" } } }
      responses:
        "200":
          description: Each player once, and each of their parties once.
          content: { application/json: { schema: { $ref: "#/components/schemas/Lookup" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/play:
    post:
      operationId: play
      x-scope: game
      x-commands: [play]
      tags: [games]
      summary: Take a player, with the party that they lead, into a match that has room for all
      description: >-
        Picks the fullest such arena, holds the seats for 30 seconds and calls the players, in one step. It never takes
        seats that an earlier ticket could use. Without `wait`, members who are away, hidden, in a running match or
        another game, or do not follow are left out. With `wait`, the party gets a ticket, which replaces any for
        another game. A party that is turned away is placed again. Refusals: `player-not-online`, `cannot-follow`,
        `not-leader`, `seat-unused`, `unknown-game`, `party-too-large`, `no-room`, `queue-full`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/PlayRequest" } } }
      responses:
        "200":
          description: Where they are being taken.
          content: { application/json: { schema: { $ref: "#/components/schemas/Placement" } } }
        "202":
          description: Only with `wait`. Nobody is placed yet, and they keep their place in the queue.
          content: { application/json: { schema: { $ref: "#/components/schemas/Ticket" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/ticket:
    get:
      operationId: getTicket
      x-scope: read
      tags: [games]
      summary: Read the ticket of a player, or of their party
      description: "Refusal: `not-queued`."
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
      responses:
        "200":
          description: The ticket.
          content: { application/json: { schema: { $ref: "#/components/schemas/Ticket" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: cancelTicket
      x-scope: game
      x-commands: [cancel]
      tags: [games]
      summary: Give up a place in the queue
      description: >-
        For whoever may `play`. Players who have been called already keep their seats, and are not placed again if they
        lose them. Refusals: `not-leader`, `not-queued`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
      responses:
        "204": { description: Cancelled. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/ticket/come:
    post:
      operationId: comeAlong
      x-scope: game
      tags: [games]
      summary: Say that a member comes along when their party is called
      description: >-
        For a member who is in another game, or who wants to be asked first. Refusals: `player-not-online`, `not-queued`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      responses:
        "200":
          description: The ticket.
          content: { application/json: { schema: { $ref: "#/components/schemas/Ticket" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/players/{playerId}/rejoin:
    post:
      operationId: rejoin
      x-scope: game
      x-commands: [rejoin]
      tags: [games]
      summary: Take a player back into the match in which they lost their connection
      description: >-
        The game sees a hold with `rejoin`. Refusals: `player-not-online`, `cannot-follow`, `no-match-to-rejoin`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      responses:
        "200":
          description: Where they are being taken.
          content: { application/json: { schema: { $ref: "#/components/schemas/Placement" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/games:
    get:
      operationId: listGames
      x-scope: read
      tags: [games]
      summary: List the games that have an arena or a queue, with their free seats and who waits
      responses:
        "200":
          description: In the order of their names.
          content: { application/json: { schema: { $ref: "#/components/schemas/GameList" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/games/{game}:
    get:
      operationId: getGame
      x-scope: read
      tags: [games]
      summary: Read one game, also while it has no servers
      description: "Refusal: `unknown-game`, if no server has reported the game within the last day."
      parameters:
        - { name: game, in: path, required: true, schema: { $ref: "#/components/schemas/GameName" } }
      responses:
        "200":
          description: The game.
          content: { application/json: { schema: { $ref: "#/components/schemas/Game" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/servers/{server}:
    put:
      operationId: reportArenas
      x-scope: game
      tags: [games]
      summary: Report all of a game server's arenas
      description: >-
        Send it at each change, and every 15 seconds: a server that is silent for the proxy timeout offers nothing. An
        arena with more players than seats is taken as it is, and has no free seat.
      parameters:
        - { $ref: "#/components/parameters/Server" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ArenaReport" } } }
      responses:
        "204": { description: Noted. }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: withdrawArenas
      x-scope: game
      tags: [games]
      summary: Say that a game server has stopped
      description: Reports that were made before it are ignored from then on.
      parameters:
        - { $ref: "#/components/parameters/Server" }
        - name: sequence
          in: query
          description: Its place among the server's reports. Without it, the last report that has arrived counts.
          schema: { type: integer, format: int64, minimum: 0 }
      responses:
        "204": { description: Noted. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/servers/{server}/drain:
    put:
      operationId: drainServer
      x-scope: [game, staff]
      tags: [games]
      summary: Place nobody on a game server, whatever it reports
      description: >-
        Its matches stay protected. The drain ends when it is lifted, or when the server has stopped. Refusal:
        `server-not-found`.
      parameters:
        - { $ref: "#/components/parameters/Server" }
      responses:
        "204": { description: Drained. }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: undrainServer
      x-scope: [game, staff]
      tags: [games]
      summary: Lift a game server's drain
      parameters:
        - { $ref: "#/components/parameters/Server" }
      responses:
        "204": { description: Not drained. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/servers/{server}/parties:
    get:
      operationId: streamServerParties
      x-scope: read
      tags: [games]
      summary: Listen to the parties that have a member on this server, or called to it
      description: >-
        Server-sent events. Each connection starts with `snapshot`, whose data is a `ServerSnapshot`. Then come `party`
        with a whole `Party`, `gone` with a `PartyGone` when one has ended or has nobody here any more, and `holds` with
        all the `ServerHolds`. Changes that come close together may be one message. It keeps alive and ends as
        `/v1/events` does, and shows hidden players only to the scope `staff`.
      parameters:
        - { $ref: "#/components/parameters/Server" }
        - name: holds
          in: query
          description: With `changes`, `held` messages with `HoldChanges` come in place of the `holds` messages.
          schema: { type: string, enum: [all, changes] }
      responses:
        "200": { $ref: "#/components/responses/Stream" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/players:
    get:
      operationId: staffFindPlayer
      x-scope: staff
      tags: [staff]
      summary: Look at a player, who may be hidden or have logged off
      description: >-
        Refusals: `player-not-found`.
      parameters:
        - name: player
          in: query
          required: true
          description: A name or an id.
          allowReserved: true
          schema: { type: string, minLength: 1, maxLength: 36, example: Ada }
        - { $ref: "#/components/parameters/By" }
      responses:
        "200":
          description: The player.
          content: { application/json: { schema: { $ref: "#/components/schemas/PlayerFile" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/players/{playerId}/chat:
    get:
      operationId: staffChatOfPlayer
      x-scope: staff
      tags: [staff]
      summary: Read what a player has lately said, also after they have gone
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/By" }
        - { $ref: "#/components/parameters/BeforeLine" }
      responses:
        "200": { $ref: "#/components/responses/Chat" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/players/{playerId}/conversation:
    get:
      operationId: staffConversation
      x-scope: staff
      tags: [staff]
      summary: Read what a player has lately said, and what was said to them
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/By" }
        - { $ref: "#/components/parameters/BeforeLine" }
      responses:
        "200": { $ref: "#/components/responses/Chat" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/players/{playerId}/spy:
    get:
      operationId: staffSpy
      x-scope: staff
      tags: [staff]
      summary: Listen to the chat of whichever party a player is in
      description: >-
        Server-sent events: the `party.chat` events of `/v1/events` that have this player among their `members`. It
        resumes, keeps alive and ends as that stream does. Each connection is an entry in the audit.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/By" }
        - { $ref: "#/components/parameters/LastEventId" }
      responses:
        "200": { $ref: "#/components/responses/Stream" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/players/{playerId}/remove:
    post:
      operationId: staffRemove
      x-scope: staff
      tags: [staff]
      summary: Take a player out of their party
      description: >-
        They need an invite to come back. A leader is succeeded, and a party of one ends. Refusals: `not-in-party`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/StaffRequest" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/players/{playerId}/mute:
    post:
      operationId: staffMute
      x-scope: staff
      tags: [staff]
      summary: Mute a player
      description: >-
        It replaces staff's earlier mute, and the player is told. Plugins' mutes stay, and the longest counts.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/StaffMuteRequest" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/players/{playerId}/unmute:
    post:
      operationId: staffUnmute
      x-scope: staff
      tags: [staff]
      summary: Lift a player's mutes, including those of plugins
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/StaffRequest" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/players/{playerId}/hide:
    post:
      operationId: staffHide
      x-scope: staff
      tags: [staff]
      summary: Hide a player until they log out, or lift that, which leaves a plugin's hiding in force
      description: >-
        Refusals: `player-not-online`.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/StaffHideRequest" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/players/{playerId}/erase:
    post:
      operationId: staffErase
      x-scope: staff
      tags: [staff]
      summary: Erase what is kept about a player beyond their login
      description: >-
        Their preferences, their lines of chat, their mutes, their last name, the reports on them, and their part in
        other reports. The player may be online.
      parameters:
        - { $ref: "#/components/parameters/PlayerId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/StaffRequest" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/parties/{partyId}/chat:
    get:
      operationId: staffChatOfParty
      x-scope: staff
      tags: [staff]
      summary: Read a party's latest chat, also after it has ended
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/By" }
        - { $ref: "#/components/parameters/BeforeLine" }
      responses:
        "200": { $ref: "#/components/responses/Chat" }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/parties/{partyId}/disband:
    post:
      operationId: staffDisband
      x-scope: staff
      tags: [staff]
      summary: End a party
      description: >-
        The members read that staff ended it. Refusals: `party-not-found`.
      parameters:
        - { $ref: "#/components/parameters/PartyId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/StaffRequest" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/reports:
    get:
      operationId: staffListReports
      x-scope: staff
      tags: [staff]
      summary: List the open reports
      responses:
        "200":
          description: The oldest first, 500 at most.
          content: { application/json: { schema: { $ref: "#/components/schemas/PlayerReports" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/reports/{reportId}:
    get:
      operationId: staffReadReport
      x-scope: staff
      tags: [staff]
      summary: Read a report with its conversation, also after it was closed
      description: >-
        Refusals: `report-not-found`.
      parameters:
        - { $ref: "#/components/parameters/ReportId" }
        - { $ref: "#/components/parameters/By" }
      responses:
        "200":
          description: The report, with `lines`.
          content: { application/json: { schema: { $ref: "#/components/schemas/PlayerReport" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/reports/{reportId}/close:
    post:
      operationId: staffCloseReport
      x-scope: staff
      tags: [staff]
      summary: Take a report off the list
      description: >-
        Closing a closed report does nothing. Refusals: `report-not-found`.
      parameters:
        - { $ref: "#/components/parameters/ReportId" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/StaffRequest" } } }
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Problem" }

  /v1/staff/audit:
    get:
      operationId: staffAudit
      x-scope: staff
      tags: [staff]
      summary: Read who did what
      parameters:
        - name: before
          in: query
          description: The `id` of the last entry of the page before.
          schema: { description: the id of an entry, type: string, pattern: '^[1-9]\d{0,14}-\d{1,15}$' }
        - name: limit
          in: query
          description: 100 if left out.
          schema: { type: integer, minimum: 1, maximum: 1000 }
      responses:
        "200":
          description: The newest first. A page that is not full is the last.
          content: { application/json: { schema: { $ref: "#/components/schemas/Audit" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/events:
    get:
      operationId: streamEvents
      x-scope: read
      tags: [events]
      summary: Listen to all parties
      description: >-
        Server-sent events. `event:` is the type, `data:` an `Event` on one line, and `id:` a position to resume from.
        Comment lines keep the stream alive. The stream ends when its token expires, when the client falls too far
        behind, and when the service needs a fresh snapshot from that proxy: reconnect, then send one.
        If the service ended it, a client that comes back within 10 seconds under the same `clientId` misses nothing.
      parameters:
        - name: clientId
          in: query
          description: Who listens. A proxy gives its own id.
          allowReserved: true
          schema: { $ref: "#/components/schemas/ProxyId" }
        - name: proxyId
          in: query
          description: Another name for `clientId`.
          allowReserved: true
          schema: { $ref: "#/components/schemas/ProxyId" }
        - { $ref: "#/components/parameters/LastEventId" }
      responses:
        "200": { $ref: "#/components/responses/Stream" }
        default: { $ref: "#/components/responses/Problem" }

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: An RS256 access token with the role `Quelea.Client`, or an API key. `quelea dev` asks for neither.

  parameters:
    PartyId:
      name: partyId
      in: path
      required: true
      description: A party's `id`, or the `partyId` of an invite. The service chooses it, so copy it from an answer.
      schema: { $ref: "#/components/schemas/Id" }
      example: 99999999-9999-9999-9999-999999999999
    PlayerId: { name: playerId, in: path, required: true, schema: { $ref: "#/components/schemas/Id" } }
    ProxyId: { name: proxyId, in: path, required: true, schema: { $ref: "#/components/schemas/ProxyId" } }
    Server:
      name: server
      in: path
      required: true
      description: Its name on the proxies, in any letter case.
      schema:
        description: a server's name without control characters
        type: string
        maxLength: 128
        pattern: '^\P{Cc}+$'
        example: bedwars-1
    By:
      name: by
      in: query
      description: Who is looking, for the audit. Without it, the client's id.
      allowReserved: true
      schema: { $ref: "#/components/schemas/StaffName" }
    ReportId: { name: reportId, in: path, required: true, schema: { $ref: "#/components/schemas/ReportId" } }
    BeforeLine:
      name: before
      in: query
      description: For older lines, the `id` of the first line of the page before. A page has 1,000 lines.
      schema: { description: the id of a line, type: string, pattern: '^[1-9]\d{0,15}$' }
    ConnectionId:
      name: connectionId
      in: query
      allowReserved: true
      schema: { $ref: "#/components/schemas/ConnectionId" }
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: >-
        A repeat of a request that changed something gets the first answer and does not run again. The same key with another
        request is `idempotency-key-reused`, and a repeat while the first still runs is `request-in-progress`.
      schema:
        description: 1 to 255 visible ASCII characters
        type: string
        pattern: "^[!-~]{1,255}$"
    IfMatch:
      name: If-Match
      in: header
      description: Run only if the party is at one of these versions, as in `"4"`. `*` matches any; a weak tag, none.
      schema: { type: string }
    IfNoneMatch:
      name: If-None-Match
      in: header
      description: Answer 304 if the party is at one of these versions.
      schema: { type: string }
    LastEventId:
      name: Last-Event-ID
      in: header
      description: >-
        The last `id:` received, from any replica. Exactly what was missed comes first. Where that cannot be had in
        full, the first message is `event: stream.reset`. That also comes later in a stream, after a repair or a failover
        of the store.
      schema: { type: string }

  headers:
    ETag:
      description: The party's version, in quotes.
      schema: { type: string }

  responses:
    Party:
      description: The party.
      headers: { ETag: { $ref: "#/components/headers/ETag" } }
      content: { application/json: { schema: { $ref: "#/components/schemas/Party" } } }
    Chat:
      description: The oldest first.
      content: { application/json: { schema: { $ref: "#/components/schemas/ChatHistory" } } }
    Up:
      description: Yes.
      content: { application/json: { schema: { $ref: "#/components/schemas/Health" } } }
    Down:
      description: "No: the store is out of reach, or cannot run timers."
      content: { application/json: { schema: { $ref: "#/components/schemas/Health" } } }
    NotModified:
      description: The party is still at that version.
      headers: { ETag: { $ref: "#/components/headers/ETag" } }
    Stream:
      description: The stream.
      content: { text/event-stream: { schema: { type: string } } }
    Problem:
      description: A refusal or a failure. Its `type` leads to what the code means, and what to do about it.
      headers:
        Retry-After:
          description: Seconds to wait, where waiting helps.
          schema: { type: integer }
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }

  schemas:
    # Where a schema has a pattern, its description completes the sentence "The field must be …".
    Id:
      description: a UUID, of any version and in either letter case
      type: string
      format: uuid
      pattern: "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"
      example: 00000000-0000-0000-0000-00000000000a
    PlayerName:
      description: a name that is not blank and has no control characters
      type: string
      minLength: 1
      maxLength: 32
      pattern: '^(?=\s*\S)[^\p{Cc}\p{Cs}]*$'
      example: Ada
    ProxyId:
      description: >-
        May end in `~` and eight hexadecimal digits that are new at each start. Two proxies that were given one name
        then keep their own players, and the clash is reported.
      type: string
      minLength: 1
      maxLength: 64
      example: proxy-1
    ConnectionId:
      description: Names one connection of a player, so that a late or stray disconnect removes nobody.
      type: string
      nullable: true
      minLength: 1
      maxLength: 128
    ServerName: { type: string, minLength: 1, maxLength: 128, example: lobby-1 }
    CurrentServer: { type: string, nullable: true, minLength: 1, maxLength: 128, example: lobby-1 }
    Locale:
      { description: "The client's language, as `de_AT` or `de-at`.", type: string, nullable: true, maxLength: 64 }
    Permissions:
      description: Those of the permissions that `/v1/plugin` names which the player holds.
      type: array
      nullable: true
      maxItems: 32
      items: { type: string, maxLength: 64, example: quelea.party.public }
    Prefix:
      description: >-
        The player's rank, shown before their name in chat and in the list. Of its MiniMessage tags and `&` codes, only
        colours and decorations count. An empty one clears it.
      type: string
      nullable: true
      maxLength: 256
      example: "&c[Admin] "
    Hidden:
      description: A hidden player looks like an offline one, but to staff and to their own party.
      type: boolean
      nullable: true
    StaffName:
      description: a name for the audit that is not blank and has no control characters
      type: string
      maxLength: 64
      pattern: '^(?=\s*\S)[^\p{Cs}\p{Cc}]*$'
      example: Mia
    Reason: { description: For the audit. Players do not read it., type: string, nullable: true, maxLength: 256 }
    Line:
      { description: "As typed, with the command's name.", type: string, maxLength: 1024, example: /party invite Bo }
    Time: { type: string, format: date-time }

    Health:
      type: object
      required: [status]
      properties:
        status: { type: string, enum: [UP, DOWN] }
        warnings:
          description: "Present if something needs an operator: `store-full` or `timers-overdue`."
          type: array
          items: { type: string }
    Person:
      type: object
      required: [id, name]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        name: { $ref: "#/components/schemas/PlayerName" }
    Member:
      type: object
      description: "`awayUntil` is present while the member is disconnected and their place in the party is kept."
      required: [id, name, joinedAt]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        name: { $ref: "#/components/schemas/PlayerName" }
        role: { type: string, description: "`moderator`, or absent." }
        joinedAt: { $ref: "#/components/schemas/Time" }
        awayUntil: { $ref: "#/components/schemas/Time" }
        hidden: { type: boolean, description: Present while only staff and this party may know of them. }
        server: { type: string, description: "Only in a lookup and in a server's stream, and where it is known." }
    Party:
      type: object
      description: "`members` has the oldest first. `aloneSince` is present while there is one."
      required: [id, leaderId, members, createdAt, version, public]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        leaderId: { $ref: "#/components/schemas/Id" }
        members: { type: array, items: { $ref: "#/components/schemas/Member" } }
        createdAt: { $ref: "#/components/schemas/Time" }
        version:
          { type: integer, format: int64, description: "1 at first, and one more with each change of this object." }
        public: { type: boolean }
        allInvite: { type: boolean, description: Present while all members may invite. }
        muted: { type: boolean, description: Present while only the leader and moderators may chat. }
        aloneSince: { $ref: "#/components/schemas/Time" }
    Invite:
      type: object
      required: [partyId, inviterId, inviterName, targetId, targetName, expiresAt]
      properties:
        partyId: { $ref: "#/components/schemas/Id" }
        inviterId: { $ref: "#/components/schemas/Id" }
        inviterName: { $ref: "#/components/schemas/PlayerName" }
        targetId: { $ref: "#/components/schemas/Id" }
        targetName: { $ref: "#/components/schemas/PlayerName" }
        expiresAt: { $ref: "#/components/schemas/Time" }
    InviteList: { type: array, items: { $ref: "#/components/schemas/Invite" } }
    JoinRequest:
      type: object
      required: [partyId, requesterId, requesterName, expiresAt]
      properties:
        partyId: { $ref: "#/components/schemas/Id" }
        requesterId: { $ref: "#/components/schemas/Id" }
        requesterName: { $ref: "#/components/schemas/PlayerName" }
        expiresAt: { $ref: "#/components/schemas/Time" }
    Event:
      type: object
      description: |
        `leaderId`, `members` and `version` describe the party after the change.

        | `type` | `payload` |
        |---|---|
        | `party.created` | |
        | `party.invited` | `inviterId`, `inviterName`, `targetId`, `targetName`, `expiresAt` |
        | `party.joined` | `playerId`, `playerName` |
        | `party.kicked` | `playerId`, `playerName`, and `reason` (`staff`) if it was no member's doing |
        | `party.denied` | `playerId`, `playerName`, `inviterId`, `inviterName` |
        | `party.left` | `playerId`, `playerName`, `reason` (`leave`, `disconnect`) |
        | `party.leader-changed` | `previousLeaderId`, `leaderId`, and `wasPublic` if this closed the party |
        | `party.disbanded` | `formerMembers`, `reason` (`leader`, `last-member-left`, `expired-alone`, `staff`; treat others as `leader`) |
        | `party.expiring` | `expiresAt` |
        | `party.warp` | `server`, and `from` if known |
        | `party.chat` | `senderId`, `senderName`, `message`, and `senderPrefix` if they have one |
        | `party.join-requested` | `requesterId`, `requesterName`, `expiresAt` |
        | `party.join-request-answered` | `requesterId`, `requesterName`, `outcome` (`accepted`, `denied`) |
        | `party.visibility-changed` | `public` |
        | `party.invite-revoked` | `inviterId`, `inviterName`, `targetId`, `targetName`. Also sent when the inviter is kicked |
        | `party.role-changed` | `playerId`, `playerName`, `role` (`moderator`, `member`) |
        | `party.all-invite-changed` | `allInvite` |
        | `party.mute-changed` | `muted` |
        | `party.member-away`, `party.member-returned` | `playerId`, `playerName` |
        | `party.members-changed` | `change` (`left`, `kicked`, `away`, `returned`), `players`. In a party of over 100, it stands for many events of that kind which came at once, and the version has risen by one for each. |
        | `party.member-hidden` | `playerId`, `playerName`, `hidden` |
        | `party.member-renamed` | `playerId`, `playerName`, `previousName` |
      required: [id, type, partyId, occurredAt, leaderId, members, payload, version]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        type: { type: string }
        partyId: { $ref: "#/components/schemas/Id" }
        occurredAt: { $ref: "#/components/schemas/Time" }
        leaderId: { $ref: "#/components/schemas/Id" }
        members: { type: array, items: { $ref: "#/components/schemas/Member" } }
        payload: { $ref: "#/components/schemas/EventPayload" }
        version: { type: integer, format: int64 }
        traceparent: { type: string, description: The W3C trace context of the command that caused this. }
    EventPayload:
      type: object
      properties:
        playerId: { $ref: "#/components/schemas/Id" }
        playerName: { $ref: "#/components/schemas/PlayerName" }
        previousName: { $ref: "#/components/schemas/PlayerName" }
        inviterId: { $ref: "#/components/schemas/Id" }
        inviterName: { $ref: "#/components/schemas/PlayerName" }
        targetId: { $ref: "#/components/schemas/Id" }
        targetName: { $ref: "#/components/schemas/PlayerName" }
        requesterId: { $ref: "#/components/schemas/Id" }
        requesterName: { $ref: "#/components/schemas/PlayerName" }
        senderId: { $ref: "#/components/schemas/Id" }
        senderName: { $ref: "#/components/schemas/PlayerName" }
        previousLeaderId: { $ref: "#/components/schemas/Id" }
        leaderId: { $ref: "#/components/schemas/Id" }
        formerMembers: { type: array, items: { $ref: "#/components/schemas/Person" } }
        players: { type: array, items: { $ref: "#/components/schemas/Person" } }
        change: { type: string }
        expiresAt: { $ref: "#/components/schemas/Time" }
        server: { $ref: "#/components/schemas/ServerName" }
        from: { $ref: "#/components/schemas/ServerName" }
        message: { type: string }
        reason: { type: string }
        outcome: { type: string }
        public: { type: boolean }
        wasPublic: { type: boolean }
        role: { type: string }
        allInvite: { type: boolean }
        muted: { type: boolean }
        hidden: { type: boolean }
        senderPrefix: { type: string, description: As their proxy gave it. Do not show it as markup. }
    Problem:
      type: object
      required: [type, title, status, detail, instance, code, traceId]
      properties:
        type: { type: string, description: "Where the code is explained, relative to the service." }
        title: { type: string }
        status: { type: integer }
        detail: { type: string }
        instance: { type: string }
        code: { type: string, example: party-full }
        traceId: { type: string }
        errors: { type: array, items: { $ref: "#/components/schemas/FieldError" } }
    ProblemCode:
      description: The codes there are today. `Problem.code` is a plain string, so that a client survives a new one.
      type: string
      enum:
        - validation-failed
        - cannot-target-self
        - unauthorized
        - forbidden
        - not-leader
        - not-member
        - party-banned
        - not-found
        - party-not-found
        - not-in-party
        - player-not-online
        - player-not-found
        - server-not-found
        - invite-not-found
        - join-request-not-found
        - target-not-in-party
        - method-not-allowed
        - already-in-party
        - party-full
        - party-not-public
        - join-request-pending
        - request-in-progress
        - precondition-failed
        - payload-too-large
        - unsupported-media-type
        - idempotency-key-reused
        - join-request-cooldown
        - too-many-requests
        - invites-refused
        - muted
        - party-muted
        - chat-flood
        - too-many-sources
        - not-recent-member
        - already-reported
        - too-many-reports
        - report-not-found
        - member-away
        - cannot-follow
        - already-there
        - unknown-game
        - party-too-large
        - no-room
        - seat-unused
        - not-queued
        - queue-full
        - no-match-to-rejoin
        - invite-cooldown
        - prompt-cooldown
        - internal-error
        - lock-timeout
        - unavailable
    FieldError:
      type: object
      required: [field, message]
      properties:
        field: { type: string }
        message: { type: string }

    CreatePartyRequest:
      type: object
      required: [leaderId]
      properties:
        leaderId: { $ref: "#/components/schemas/Id" }
    InviteRequest:
      type: object
      required: [actorId, targetName]
      properties:
        actorId: { $ref: "#/components/schemas/Id" }
        targetName: { $ref: "#/components/schemas/PlayerName" }
        evenIfAlone: { $ref: "#/components/schemas/EvenIfAlone" }
      example: { actorId: 00000000-0000-0000-0000-00000000000a, targetName: Bo }
    AcceptRequest:
      type: object
      properties:
        evenIfAlone: { $ref: "#/components/schemas/EvenIfAlone" }
    EvenIfAlone:
      description: >-
        A player who is alone in a party counts as having none. That party ends when they get into the other one, and not
        if they fail to.
      x-since: "0.2"
      type: boolean
      nullable: true
    RoleRequest:
      type: object
      required: [actorId, targetId, role]
      properties:
        actorId: { $ref: "#/components/schemas/Id" }
        targetId: { $ref: "#/components/schemas/Id" }
        role: { type: string, enum: [moderator, member] }
    SwitchRequest:
      type: object
      required: [actorId]
      properties:
        actorId: { $ref: "#/components/schemas/Id" }
        enabled: { type: boolean, nullable: true, description: "Without it, the switch is turned over." }
    Preferences:
      type: object
      required: [invites, follow, ignored]
      properties:
        invites: { type: string, enum: ["on", "off"] }
        follow:
          description: "`ask` turns every call to follow into an offer, and `off` into nothing."
          type: string
          enum: ["on", "ask", "off"]
        ignored:
          description: Players whose invites, requests and party chat do not reach this one.
          type: array
          maxItems: 200
          items: { $ref: "#/components/schemas/Person" }
    PluginSettings:
      type: object
      required: [permissions]
      properties:
        permissions: { type: array, items: { type: string, example: quelea.party.public } }
    ActorRequest:
      type: object
      required: [actorId]
      properties:
        actorId: { $ref: "#/components/schemas/Id" }
    TargetRequest:
      type: object
      required: [actorId, targetId]
      properties:
        actorId: { $ref: "#/components/schemas/Id" }
        targetId: { $ref: "#/components/schemas/Id" }
      example: { actorId: 00000000-0000-0000-0000-00000000000a, targetId: 00000000-0000-0000-0000-00000000000b }
    WarpRequest:
      type: object
      required: [actorId, server]
      properties:
        actorId: { $ref: "#/components/schemas/Id" }
        server: { $ref: "#/components/schemas/ServerName" }
        fromServer:
          description: >-
            The server that the leader left, whose members count as with them. Without it, the one that the leader is on,
            where that is known.
          type: string
          nullable: true
          minLength: 1
          maxLength: 128
        all:
          {
            x-since: "0.2",
            type: boolean,
            nullable: true,
            description: Also call members out of other games and running matches.,
          }
    ChatRequest:
      type: object
      required: [actorId, message]
      properties:
        actorId: { $ref: "#/components/schemas/Id" }
        message: { description: a text that is not blank, type: string, minLength: 1, maxLength: 256, pattern: '\S' }
    VisibilityRequest:
      type: object
      required: [actorId, public]
      properties:
        actorId: { $ref: "#/components/schemas/Id" }
        public: { type: boolean }
    AnswerRequest:
      type: object
      required: [actorId, requesterName]
      properties:
        actorId: { $ref: "#/components/schemas/Id" }
        requesterName: { $ref: "#/components/schemas/PlayerName" }
      example: { actorId: 00000000-0000-0000-0000-00000000000a, requesterName: Bo }
    JoinPartyRequest:
      type: object
      required: [targetName]
      properties:
        targetName: { $ref: "#/components/schemas/PlayerName" }
        evenIfAlone: { $ref: "#/components/schemas/EvenIfAlone" }
    Login:
      type: object
      example: { name: Ada, server: lobby-1 }
      required: [name]
      properties:
        name: { $ref: "#/components/schemas/PlayerName" }
        connectionId: { $ref: "#/components/schemas/ConnectionId" }
        server: { $ref: "#/components/schemas/CurrentServer" }
        locale: { $ref: "#/components/schemas/Locale" }
        permissions: { $ref: "#/components/schemas/Permissions" }
        prefix: { $ref: "#/components/schemas/Prefix" }
        hidden: { $ref: "#/components/schemas/Hidden" }
    Snapshot: { type: array, maxItems: 100000, items: { $ref: "#/components/schemas/SnapshotEntry" } }
    SnapshotEntry:
      type: object
      required: [id, name]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        name: { $ref: "#/components/schemas/PlayerName" }
        connectionId: { $ref: "#/components/schemas/ConnectionId" }
        server: { $ref: "#/components/schemas/CurrentServer" }
        locale: { $ref: "#/components/schemas/Locale" }
        permissions: { $ref: "#/components/schemas/Permissions" }
        prefix: { $ref: "#/components/schemas/Prefix" }
        hidden: { $ref: "#/components/schemas/Hidden" }
    Move:
      type: object
      required: [server]
      properties:
        server: { $ref: "#/components/schemas/ServerName" }
        connectionId: { $ref: "#/components/schemas/ConnectionId" }
        afterKick:
          { type: boolean, nullable: true, description: The player was sent here because a server kicked them. }
    Digest:
      type: object
      required: [digest]
      properties:
        digest:
          description: >-
            The sum of a number for each player of the snapshot: the first four bytes, unsigned and big-endian, of the
            SHA-1 of a text in UTF-8. The text is the player's `id` in lower case, `name`, `connectionId`, `server`,
            `locale`, `permissions` and `prefix`, joined by line feeds. A missing field is empty, and the permissions
            are joined by commas.
          type: integer
          format: int64
          minimum: 0
          example: 0
    DigestComparison:
      type: object
      required: [isSame]
      properties:
        isSame: { type: boolean }
    ReportBatch: { type: array, maxItems: 100, items: { $ref: "#/components/schemas/BatchEntry" } }
    BatchEntry:
      type: object
      description: Has exactly one of `login`, `move` and `disconnect`. Leave the other two out.
      example: { id: 00000000-0000-0000-0000-00000000000a, move: { server: lobby-2 } }
      required: [id]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        login: { $ref: "#/components/schemas/Login" }
        move: { $ref: "#/components/schemas/Move" }
        disconnect: { $ref: "#/components/schemas/Disconnect" }
    Disconnect:
      type: object
      properties:
        connectionId: { $ref: "#/components/schemas/ConnectionId" }
    FailedMove:
      type: object
      required: [server, reason]
      properties:
        server: { $ref: "#/components/schemas/ServerName" }
        reason: { type: string, enum: [unknown-server, refused, unreachable] }
        detail:
          description: >-
            What the server said: plain text, whose `§` codes are dropped, or one of the game's translation keys, which
            the player's client translates.
          type: string
          nullable: true
          maxLength: 256
        detailArguments:
          description: What fills the gaps of a translation key's text.
          type: array
          nullable: true
          maxItems: 8
          items: { type: string, maxLength: 256 }
    CommandRequest:
      type: object
      required: [line]
      properties:
        line: { $ref: "#/components/schemas/Line" }
        locale: { $ref: "#/components/schemas/Locale" }
        permissions: { $ref: "#/components/schemas/Permissions" }
        chatCommand:
          x-since: "0.3"
          description: the command for party chat on this proxy, which the help names, such as `/party chat`; `/pc` if left out
          type: string
          nullable: true
          maxLength: 64
          pattern: '^/\S'
    CommandReply:
      type: object
      required: [messages]
      properties:
        messages: { type: array, items: { type: string, description: Finished MiniMessage. } }
    Suggestions:
      type: object
      required: [suggestions]
      properties:
        suggestions: { type: array, items: { type: string } }
    MessageDirective:
      type: object
      required: [playerId, text]
      properties:
        playerId: { $ref: "#/components/schemas/Id" }
        text: { type: string, description: Finished MiniMessage. }
    ConnectDirective:
      type: object
      required: [playerId, server]
      properties:
        playerId: { $ref: "#/components/schemas/Id" }
        server: { $ref: "#/components/schemas/ServerName" }

    GameName:
      description: a name of letters, digits and `_.:+-`, whose case does not count
      type: string
      maxLength: 32
      pattern: '^[\p{L}\p{N}_.:+-]+$'
      example: bedwars
    ArenaId:
      description: an id without control characters, which no other arena of its server has
      type: string
      minLength: 1
      maxLength: 64
      pattern: '^[^\p{Cc}\p{Cs}]*$'
      example: castle
    Arena:
      type: object
      required: [id, game, seats, state, playerIds]
      properties:
        id: { $ref: "#/components/schemas/ArenaId" }
        game: { $ref: "#/components/schemas/GameName" }
        seats: { type: integer, minimum: 0, maximum: 1000, example: 8 }
        state: { type: string, enum: [open, playing], description: Only an open arena takes players. }
        playerIds:
          description: Those who take a seat. No party calls them away while the arena is playing.
          type: array
          maxItems: 2000
          items: { $ref: "#/components/schemas/Id" }
        teamSize:
          description: The seats of one team. `seats` must be a multiple of it. A party is kept on one team.
          type: integer
          nullable: true
          minimum: 1
          maximum: 1000
          example: 4
        maxPartySize:
          description: The largest party that is placed here. Without it, that is one team, or the whole arena.
          type: integer
          nullable: true
          minimum: 1
          maximum: 1000
          example: 4
        teams:
          description: >-
            The players of each team, from team 0 on, where the game has chosen them. Each must be in `playerIds`.
            Needs `teamSize`.
          type: array
          nullable: true
          maxItems: 1000
          items: { type: array, maxItems: 2000, items: { $ref: "#/components/schemas/Id" } }
          example: []
        dropIn:
          description: >-
            The arena never starts or ends, as a survival server, and so is always `open`. Its seats are saved up for
            the oldest ticket.
          type: boolean
          nullable: true
          example: false
        match:
          description: Any text that differs from one match of this arena to the next, so that nobody rejoins a later one.
          type: string
          nullable: true
          minLength: 1
          maxLength: 64
        rejoin:
          description: With `false`, a player who has lost their connection is not offered a way back into the match.
          type: boolean
          nullable: true
    ArenaReport:
      type: object
      required: [arenas]
      properties:
        arenas: { type: array, maxItems: 1000, items: { $ref: "#/components/schemas/Arena" } }
        sequence:
          description: >-
            A number that rises from report to report and across restarts, such as the time in milliseconds. A report
            that a later one has overtaken is then ignored, and cannot offer taken seats again.
          type: integer
          format: int64
          nullable: true
          minimum: 0
        runId:
          description: The same in all reports of one run of the server's process. A new one ends a drain, and any skipping.
          type: string
          nullable: true
          minLength: 1
          maxLength: 64
    GameList: { type: array, items: { $ref: "#/components/schemas/Game" } }
    Game:
      type: object
      required: [game, arenas, freeSeats, players, waitingPlayers, waitingParties, arenasWanted]
      properties:
        game: { type: string, description: In lower case. }
        arenas: { type: integer, description: Open or playing. }
        freeSeats: { type: integer }
        players: { type: integer, description: Those whom its arenas list. }
        waitingPlayers: { type: integer, description: Those whose tickets are gathering or waiting. }
        waitingParties: { type: integer, description: Those tickets. A player without a party counts as one. }
        arenasWanted: { type: integer, description: The empty arenas that would seat all who wait. }
    PlayRequest:
      type: object
      required: [game]
      properties:
        game: { $ref: "#/components/schemas/GameName" }
        wait:
          description: Queue if no arena has room, and wait for members who are still playing.
          x-since: "0.3"
          type: boolean
          nullable: true
        now:
          description: With `wait`, leave out the members who are in a match or would have to be asked.
          x-since: "0.3"
          type: boolean
          nullable: true
        private:
          description: Take a whole empty arena, into which nobody else is placed. The caller checks who may.
          x-since: "0.3"
          type: boolean
          nullable: true
    Team: { type: integer, description: Counted from 0. Only in an arena that has teams. }
    Placement:
      type: object
      description: If the party is spread over several teams, `team` is that of the player who asked.
      required: [server, arena, playerIds]
      properties:
        server: { $ref: "#/components/schemas/ServerName" }
        arena: { $ref: "#/components/schemas/ArenaId" }
        playerIds: { type: array, items: { $ref: "#/components/schemas/Id" } }
        team: { $ref: "#/components/schemas/Team" }
    Ticket:
      type: object
      required: [game, state, position, playerIds, since]
      properties:
        game: { type: string, description: In lower case. }
        state:
          description: >-
            `gathering`: somebody is in a match, or has not answered yet. `waiting`: no arena has room. `called`: seats
            are held, and the players are on their way.
          type: string
          enum: [gathering, waiting, called]
        position: { type: integer, description: "1 is next. A ticket that is `called` has 0." }
        playerIds:
          description: The players who will get a seat, with those who are still waited for.
          type: array
          items: { $ref: "#/components/schemas/Id" }
        since: { $ref: "#/components/schemas/Time" }
        private: { type: boolean, description: Present for a private game. }
        estimateSeconds: { type: integer, description: The wait that is left. Absent without enough to go by. }
    LookupRequest:
      type: object
      properties:
        ids: { type: array, nullable: true, maxItems: 1000, items: { $ref: "#/components/schemas/Id" } }
        names: { type: array, nullable: true, maxItems: 1000, items: { $ref: "#/components/schemas/PlayerName" } }
    Lookup:
      type: object
      required: [players, parties]
      properties:
        players: { type: array, items: { $ref: "#/components/schemas/FoundPlayer" } }
        parties: { type: array, items: { $ref: "#/components/schemas/Party" } }
    FoundPlayer:
      type: object
      description: >-
        `arena` is where a seat is held for them, and `arenaServer` its server, in lower case. `private` and `rejoin` are
        as in that `Hold`. `team` is that of the held seat, or else the one that they have in the arena that lists them.
      required: [id, name]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        name: { $ref: "#/components/schemas/PlayerName" }
        server: { $ref: "#/components/schemas/ServerName" }
        partyId: { $ref: "#/components/schemas/Id" }
        arena: { $ref: "#/components/schemas/ArenaId" }
        arenaServer: { type: string }
        team: { $ref: "#/components/schemas/Team" }
        private: { type: boolean }
        rejoin: { type: boolean }
    Hold:
      type: object
      description: A seat that is kept for a player, who is to be put into that arena. It ends when both their proxy and a report have them there.
      required: [playerId, arena, until]
      properties:
        playerId: { $ref: "#/components/schemas/Id" }
        arena: { $ref: "#/components/schemas/ArenaId" }
        until: { $ref: "#/components/schemas/Time" }
        team: { $ref: "#/components/schemas/Team" }
        private: { type: boolean, description: Present if the match is private. Let nobody in who has no held seat. }
        rejoin: { type: boolean, description: Present if the player returns to the running match that they were in. }
    ServerHolds:
      type: object
      required: [holds]
      properties:
        holds: { type: array, items: { $ref: "#/components/schemas/Hold" } }
    HoldChanges:
      type: object
      required: [holds, releasedPlayerIds]
      properties:
        holds:
          {
            type: array,
            description: Those that are new or have changed.,
            items: { $ref: "#/components/schemas/Hold" },
          }
        releasedPlayerIds: { type: array, items: { $ref: "#/components/schemas/Id" } }
    ServerSnapshot:
      type: object
      required: [parties, holds]
      properties:
        parties: { type: array, items: { $ref: "#/components/schemas/Party" } }
        holds: { type: array, items: { $ref: "#/components/schemas/Hold" } }
    PartyGone:
      type: object
      required: [partyId]
      properties:
        partyId: { $ref: "#/components/schemas/Id" }

    Standing:
      type: object
      properties:
        muted: { type: boolean, nullable: true, description: "Without `mutedUntil`, a mute lasts until it is lifted." }
        mutedUntil: { type: string, format: date-time, nullable: true, description: Mutes the player until then. }
        source:
          description: "your plugin's name, in up to 32 letters, digits, dots, dashes and underscores"
          type: string
          nullable: true
          pattern: '^[\w.-]{1,32}$'
          example: chat-filter
        hidden: { $ref: "#/components/schemas/Hidden" }
    StaffRequest:
      type: object
      required: [by]
      properties:
        by: { $ref: "#/components/schemas/StaffName" }
        reason: { $ref: "#/components/schemas/Reason" }
    StaffMuteRequest:
      type: object
      required: [by]
      properties:
        by: { $ref: "#/components/schemas/StaffName" }
        reason: { $ref: "#/components/schemas/Reason" }
        until: { type: string, format: date-time, nullable: true, description: "Without it, until it is lifted." }
    StaffHideRequest:
      type: object
      required: [by, hidden]
      properties:
        by: { $ref: "#/components/schemas/StaffName" }
        reason: { $ref: "#/components/schemas/Reason" }
        hidden: { type: boolean }
    PlayerFile:
      type: object
      description: "`name` is absent for a player who has been offline for long. `mutedUntil` is the end of the longest mute."
      required: [id, online, hidden, muted, mutes]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        name: { $ref: "#/components/schemas/PlayerName" }
        online: { type: boolean }
        proxyId: { $ref: "#/components/schemas/ProxyId" }
        server: { $ref: "#/components/schemas/ServerName" }
        hidden: { type: boolean }
        muted: { type: boolean }
        mutedUntil: { $ref: "#/components/schemas/Time" }
        mutes: { type: array, description: The longest first., items: { $ref: "#/components/schemas/Mute" } }
        party: { $ref: "#/components/schemas/Party" }
    Mute:
      type: object
      description: "`source` is present if a plugin has named itself, and `until` if the mute has an end."
      required: [byStaff]
      properties:
        byStaff: { type: boolean }
        source: { type: string }
        until: { $ref: "#/components/schemas/Time" }
    ReportPlayerRequest:
      type: object
      required: [targetName]
      properties:
        targetName: { $ref: "#/components/schemas/PlayerName" }
        reason:
          description: a reason for staff, without control characters
          type: string
          nullable: true
          maxLength: 256
          pattern: '^[^\p{Cs}\p{Cc}]*$'
          example: insults
    ReportId: { type: integer, minimum: 1, maximum: 2147483647, example: 1 }
    PlayerReports: { type: array, items: { $ref: "#/components/schemas/PlayerReport" } }
    PlayerReport:
      type: object
      description: The reporter and the reason are absent if the reporter's data has been erased.
      required: [id, at, expiresAt, targetId, targetName]
      properties:
        id: { $ref: "#/components/schemas/ReportId" }
        at: { $ref: "#/components/schemas/Time" }
        expiresAt: { $ref: "#/components/schemas/Time" }
        closedAt: { $ref: "#/components/schemas/Time" }
        reporterId: { $ref: "#/components/schemas/Id" }
        reporterName: { $ref: "#/components/schemas/PlayerName" }
        targetId: { $ref: "#/components/schemas/Id" }
        targetName: { $ref: "#/components/schemas/PlayerName" }
        reason: { type: string }
        lines: { $ref: "#/components/schemas/ChatHistory" }
    ChatHistory: { type: array, items: { $ref: "#/components/schemas/ChatLine" } }
    ChatLine:
      type: object
      required: [id, partyId, senderId, senderName, message, at]
      properties:
        id: { type: string }
        partyId: { $ref: "#/components/schemas/Id" }
        senderId: { $ref: "#/components/schemas/Id" }
        senderName: { $ref: "#/components/schemas/PlayerName" }
        message: { type: string }
        at: { $ref: "#/components/schemas/Time" }
    Audit: { type: array, items: { $ref: "#/components/schemas/AuditEntry" } }
    AuditEntry:
      type: object
      description: "`byId` is present for what was typed in game, and `until` for a mute that has an end."
      required: [id, at, by, clientId, action]
      properties:
        id: { type: string }
        at: { $ref: "#/components/schemas/Time" }
        by: { type: string }
        byId: { $ref: "#/components/schemas/Id" }
        clientId: { type: string, description: "The key's name or the token's client id, or `/admin`." }
        action:
          type: string
          description: "`info`, `chat`, `spy`, `unspy`, `disband`, `remove`, `mute`, `unmute`, `hide`, `unhide`, `erase`, `read-report` or `close-report`."
        reportId: { $ref: "#/components/schemas/ReportId" }
        partyId: { $ref: "#/components/schemas/Id" }
        playerId: { $ref: "#/components/schemas/Id" }
        playerName: { $ref: "#/components/schemas/PlayerName" }
        until: { $ref: "#/components/schemas/Time" }
        reason: { type: string }
