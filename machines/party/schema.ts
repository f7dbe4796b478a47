// What a party is. Times are milliseconds since the epoch, by the store's clock.

export interface Person {
  readonly id: string;
  readonly name: string;
}

/** Where an online player is, and how to talk to them. The original plugin reports none of it but the proxy. */
export interface Session {
  readonly proxyId: string;
  readonly server?: string;
  readonly locale?: string;
  readonly permissions?: readonly string[];
}

/** A move that the party has asked of a member, and whose result is not in yet. */
export interface Summons {
  readonly server: string;
  readonly until: number;
  /** Whether the leader should still hear of it if it fails. */
  readonly isAwaited: boolean;
}

export interface Seat extends Person {
  readonly joinedAt: number;
  /** A copy, kept up by the commits that change the player, so that a party needs nothing else to reach its members. */
  readonly session?: Session;
  readonly summonses?: readonly Summons[];
  /** Set while the member is disconnected and the seat is kept for them. */
  readonly awayUntil?: number;
}

export interface Invite {
  readonly inviter: Person;
  readonly target: Person;
  readonly expiresAt: number;
}

export interface JoinRequest {
  readonly requester: Person;
  readonly expiresAt: number;
}

export interface Cooldown {
  readonly playerId: string;
  readonly endsAt: number;
}

/** One spell with a single member. */
export interface Loneliness {
  readonly since: number;
  /** Tells apart two spells that began in the same millisecond. */
  readonly sinceVersion: number;
  readonly warnAt?: number;
  readonly warned: boolean;
  readonly endsAt: number;
}

/** Members who could not follow the latest warp, collected so that the leader is told once. */
export interface Stragglers {
  readonly server: string;
  readonly playerIds: readonly string[];
  readonly reportAt: number;
}

export interface Party {
  readonly id: string;
  readonly leaderId: string;
  /** Oldest first. Empty before the party is formed and after it is disbanded. */
  readonly members: readonly Seat[];
  readonly createdAt: number;
  readonly version: number;
  /** The store's floor for versions when this party was last changed, if it had one. */
  readonly versionFloor?: number;
  readonly public: boolean;
  readonly lonely?: Loneliness;
  readonly stragglers?: Stragglers;
  readonly invites: readonly Invite[];
  readonly requests: readonly JoinRequest[];
  readonly cooldowns: readonly Cooldown[];
  /** The ids of kicked players, oldest first. */
  readonly bans: readonly string[];
}

/** What operators choose. */
export interface Rules {
  readonly maxSize: number;
  readonly publicMaxSize: number;
  readonly inviteTtlMs: number;
  readonly requestTtlMs: number;
  readonly requestCooldownMs: number;
  readonly aloneTimeoutMs: number;
  readonly aloneWarningMs: number;
  /** If it is not set, it depends on the proxy: see `graceMs`. */
  readonly reconnectGraceMs: number | undefined;
  readonly followMode: 'lobby' | 'always';
  readonly lobbyPattern: RegExp;
}

/** A party is read and written whole, so its lists have an end. */
export const MAX_PENDING = 500;
export const MAX_BANS = 1000;

export const unformed = (id: string): Party => ({
  id,
  leaderId: '',
  members: [],
  createdAt: 0,
  version: 0,
  public: false,
  invites: [],
  requests: [],
  cooldowns: [],
  bans: [],
});

export const exists = (party: Party): boolean => party.members.length > 0;

/** After the store has lost writes, the versions that come next may have been shown already, with other members. */
export const aboveFloor = (party: Party, versionFloor: number): Party =>
  (party.versionFloor ?? 0) >= versionFloor
    ? party
    : { ...party, versionFloor, version: exists(party) ? Math.max(party.version + 1, versionFloor) : party.version };

export const person = ({ id, name }: Person): Person => ({ id, name });

export const sessionOf = ({ proxyId, server, locale, permissions }: Session): Session => ({
  proxyId,
  server,
  locale,
  permissions,
});

export const seatOf = (party: Party, playerId: string): Seat | undefined =>
  party.members.find((seat) => seat.id === playerId);

export const inviteFor = (party: Party, playerId: string): Invite | undefined =>
  party.invites.find((invite) => invite.target.id === playerId);

export const requestFrom = (party: Party, playerId: string): JoinRequest | undefined =>
  party.requests.find((request) => request.requester.id === playerId);

export const cooldownOf = (party: Party, playerId: string): Cooldown | undefined =>
  party.cooldowns.find((cooldown) => cooldown.playerId === playerId);
