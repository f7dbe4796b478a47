// Every kind of key that we use in the store. docs/architecture.md says what each holds.

/** How what a key is about, its subject, goes into the key's name. */
const SUBJECTS = {
  none: undefined,
  ids: (id: string, other?: string) => (other === undefined ? id : `${id}:${other}`),
  text: (text: string) => encodeURIComponent(text),
  server: (name: string) => encodeURIComponent(name.toWellFormed().toLowerCase()),
};

type Subject = keyof typeof SUBJECTS;
type KeyType = 'string' | 'hash' | 'list' | 'set' | 'zset' | 'stream';

/** A repair never deletes such a key, whatever it holds. */
const kept = <Of extends Subject>(name: string, subject: Of) => ({ name, subject });

/** A repair deletes such a key if it has another type, since its contents can be rebuilt or done without. */
const typed = <Of extends Subject>(name: string, subject: Of, type: KeyType) => ({ name, subject, type });

/** Holds a record, or a part of one. Does not compile until that kind of record has a descriptor. */
const holding = <const Kind extends string, Key>(record: Kind, key: Key) => ({ ...key, record });

/** Does not compile until the descriptor of that kind of record says which entries the index has. */
const indexing = <const Kind extends string, Key>(indexOf: Kind, key: Key) => ({ ...key, indexOf });

const KEY_KINDS = {
  party: holding('party', kept('party', 'ids')),
  lock: typed('lock', 'ids', 'string'),
  parties: indexing('party', typed('parties', 'none', 'set')),
  partiesOn: indexing('party', typed('parties-on', 'server', 'zset')),
  waiting: indexing('party', typed('waiting', 'server', 'zset')),
  outsiders: indexing('party', typed('outsiders', 'none', 'zset')),

  player: holding('player', kept('player', 'ids')),
  names: indexing('player', typed('names', 'none', 'zset')),
  spacedNames: indexing('player', typed('spaced-names', 'none', 'zset')),
  unlistedNames: indexing('player', typed('unlisted-names', 'none', 'zset')),
  playersOn: indexing('player', typed('roster', 'text', 'set')),

  gameServer: holding('gameServer', kept('game-server', 'server')),
  arenas: holding('gameServer', typed('arenas', 'server', 'hash')),
  holds: holding('gameServer', typed('holds', 'server', 'hash')),
  serverLock: typed('server-lock', 'server', 'string'),
  game: indexing('gameServer', typed('game', 'text', 'zset')),
  seated: indexing('gameServer', typed('seated', 'server', 'zset')),
  rooms: indexing('gameServer', typed('rooms', 'server', 'zset')),
  arenaIds: indexing('gameServer', typed('arena-ids', 'none', 'zset')),
  occupancy: indexing('gameServer', typed('occupancy', 'text', 'zset')),
  gameServers: indexing('gameServer', typed('game-servers', 'none', 'zset')),
  games: typed('games', 'none', 'zset'),
  arenaSizes: typed('arena-sizes', 'text', 'zset'),
  pastGames: typed('past-games', 'ids', 'zset'),

  ticket: holding('ticket', kept('ticket', 'ids')),
  line: indexing('ticket', typed('line', 'text', 'zset')),
  queue: indexing('ticket', typed('queue', 'none', 'zset')),
  queuedOn: indexing('ticket', typed('queued-on', 'server', 'zset')),
  pace: typed('pace', 'text', 'zset'),

  proxy: holding('proxy', typed('proxy', 'text', 'hash')),
  proxies: indexing('proxy', typed('proxies', 'none', 'set')),
  heard: typed('heard', 'none', 'hash'),
  slowReports: typed('snapshots', 'text', 'zset'),

  pastVersions: typed('past-versions', 'ids', 'hash'),
  formerPastVersion: typed('past', 'ids', 'zset'),
  flood: typed('flood', 'ids', 'string'),
  prompts: typed('prompts', 'ids', 'string'),
  declined: typed('declined', 'ids', 'string'),
  wish: typed('wish', 'ids', 'string'),
  preferences: kept('preferences', 'ids'),
  mute: kept('mute', 'ids'),
  mutedOwner: typed('muted-owner', 'text', 'string'),
  lastNames: typed('last-names', 'ids', 'zset'),
  chat: typed('chat', 'ids', 'list'),
  speakers: typed('speakers', 'ids', 'zset'),
  formerSpeaker: typed('spoke-in', 'ids', 'zset'),
  chatAllowance: typed('chat-allowance', 'ids', 'string'),
  stays: typed('stays', 'ids', 'zset'),
  missed: typed('missed', 'ids', 'hash'),
  dropout: typed('dropout', 'ids', 'string'),
  pendingMoves: typed('pending-moves', 'ids', 'string'),
  report: kept('report', 'ids'),
  reportChat: typed('report-chat', 'ids', 'list'),
  reports: typed('reports', 'ids', 'zset'),
  reportCounts: kept('report-counts', 'none'),
  spies: typed('spies', 'none', 'hash'),
  audit: typed('audit', 'none', 'stream'),
  auditLooks: typed('audit-looks', 'none', 'stream'),
  looked: typed('looked', 'ids', 'string'),
  incidents: typed('incidents', 'none', 'zset'),
  deadServers: typed('dead-servers', 'none', 'zset'),

  upcoming: typed('upcoming-timers', 'none', 'zset'),
  answer: kept('answer', 'ids'),
  log: kept('log', 'none'),
  resume: kept('resume', 'text'),
  server: kept('server', 'none'),
  loss: kept('loss', 'none'),
  repair: kept('repair', 'none'),
  repairLock: kept('repair-lock', 'none'),
  pulse: kept('pulse', 'none'),
};

type KeyKinds = typeof KEY_KINDS;
type KeyName = keyof KeyKinds;
type KeyOrMaker<Of extends Subject> = Of extends 'none' ? string : (typeof SUBJECTS)[Of];

export type RecordName = Extract<KeyKinds[KeyName], { record: string }>['record'];
export type IndexesOf<Kind> = { [Name in KeyName]: KeyKinds[Name] extends { indexOf: Kind } ? Name : never }[KeyName];

export interface KeyKind {
  readonly kind: KeyName;
  readonly type?: KeyType;
  readonly record?: RecordName;
  readonly indexOf?: RecordName;
}

const BY_STORED_NAME = new Map(Object.entries(KEY_KINDS).map(([kind, row]) => [row.name, { ...row, kind } as KeyKind]));

/** In cluster mode, a {tag} puts all keys into one slot, as a commit needs. */
export function keysUnder(prefix: string, isCluster = false) {
  const tag = isCluster ? `{${prefix}q}:` : '';
  // The Java backend's leftovers lie directly under the prefix.
  const root = `${prefix}q:${tag}`;
  const keys = Object.entries(KEY_KINDS).map(([kind, { name, subject }]) => {
    const [encode, start] = [SUBJECTS[subject] as typeof SUBJECTS.ids | undefined, `${root}${name}:`];
    return [kind, encode ? (id: string, other?: string) => start + encode(id, other) : root + name];
  });
  return {
    ...(Object.fromEntries(keys) as { [Name in KeyName]: KeyOrMaker<KeyKinds[Name]['subject']> }),
    root,
    isCluster,
    /** For SCAN, which must not read the prefix's own characters as wildcards. */
    rootPattern: root.replaceAll(/[*?[\]\\]/g, '\\$&'),
    // Dragonfly lets BullMQ's scripts touch undeclared keys only if they share a {tag} with the declared ones.
    timers: (kind: string) => `${root}timers:{${kind}}`,
    channel: `${prefix.replace(/:$/, '')}.events`,
    kindOf: (key: string) => BY_STORED_NAME.get(key.slice(root.length).split(':', 1)[0] as string),
    subjectOf: (key: string) => decodeURIComponent(key.slice(root.length).split(':')[1] ?? ''),
  };
}

export type Keys = ReturnType<typeof keysUnder>;
