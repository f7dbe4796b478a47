// The state that the pretend network sends to the browser's tabs, and the actions that tabs can send back.
import type { Party, Schemas } from '../../../clients/typescript/index.ts';

export interface Settings {
  readonly locale: string;
  readonly permissions: string[];
}

export interface Line {
  /** Rises with each line. */
  readonly number: number;
  /** A `message` is MiniMessage from the service, and a `note` plain text from the playground. */
  kind: 'message' | 'note' | 'unsent';
  text: string;
}

export interface PlayerView {
  readonly id: string;
  readonly name: string;
  readonly proxy: string;
  settings: Settings;
  /** Absent while offline. */
  server?: string;
  party?: Party;
  /** The player's last party, if none of the playground's players is in it any more. */
  endedPartyId?: string;
  readonly lines: Line[];
}

export interface ArenaView {
  readonly server: string;
  readonly reported: Schemas['Arena'] & { teamSize: number };
  /** Also has the players whose seats are only held, and whom the arena does not list yet. */
  readonly teams: string[][];
}

export interface View {
  readonly game: string;
  /** The id under which the network has left its mark in the service's store. */
  readonly markerId: string;
  readonly permissions: string[];
  /** For each server without arenas, how many players it has room for, if that is limited. */
  readonly servers: Record<string, number | undefined>;
  readonly arenas: ArenaView[];
  readonly players: PlayerView[];
  /** The crowd's players, by party. */
  readonly strangers: PlayerView[][];
  readonly crowd: 'away' | 'changing' | 'here';
  readonly queue: { readonly tickets: Schemas['Ticket'][]; readonly arenasWanted: number };
  /** A name that nobody has. */
  readonly nextName: string;
  readonly trouble: string;
  readonly proxyIds: string[];
}

export interface Actions {
  add(name: string, proxyIndex: number): unknown;
  switchConnection(playerId: string): unknown;
  change(playerId: string, settings: Settings): unknown;
  go(playerId: string, server: string): unknown;
  type(playerId: string, line: string): unknown;
  note(playerId: string, text: string): unknown;
  startOrEndMatch(server: string): unknown;
  switchCrowd(): unknown;
  startOver(): unknown;
  dismissTrouble(): unknown;
}

export type Act = <Name extends keyof Actions>(name: Name, ...values: Parameters<Actions[Name]>) => void;
