import type { MoveFailure } from './commands.ts';
import type { Party, Rules } from './schema.ts';

export type RefusalCode =
  | 'already-in-party'
  | 'cannot-target-self'
  | 'invite-not-found'
  | 'join-request-cooldown'
  | 'join-request-not-found'
  | 'join-request-pending'
  | 'not-in-party'
  | 'not-leader'
  | 'not-member'
  | 'party-banned'
  | 'party-full'
  | 'party-not-found'
  | 'party-not-public'
  | 'player-not-online'
  | 'precondition-failed'
  | 'target-not-in-party'
  | 'too-many-requests';

export interface Refusal<Code extends string = RefusalCode> {
  readonly refused: Code;
  readonly retryAfterMs?: number;
}

export const isRefusal = (value: object): value is Refusal<string> => 'refused' in value;

export type DisbandReason = 'leader' | 'last-member-left' | 'expired-alone';

interface AboutPlayer {
  playerId: string;
  playerName: string;
}

interface AboutRequester {
  requesterId: string;
  requesterName: string;
}

export interface Payloads {
  'party.created': Record<never, never>;
  'party.invited': { inviterId: string; inviterName: string; targetId: string; targetName: string; expiresAt: number };
  'party.joined': AboutPlayer;
  'party.denied': AboutPlayer;
  'party.kicked': AboutPlayer;
  'party.left': AboutPlayer & { reason: 'leave' | 'disconnect' };
  'party.leader-changed': { previousLeaderId: string; leaderId: string; wasPublic?: true };
  'party.disbanded': { formerMembers: { id: string; name: string }[]; reason: DisbandReason };
  'party.expiring': { expiresAt: number };
  'party.warp': { server: string; from?: string };
  'party.chat': { senderId: string; senderName: string; message: string };
  'party.join-requested': AboutRequester & { expiresAt: number };
  'party.join-request-answered': AboutRequester & { outcome: 'accepted' | 'denied' };
  'party.visibility-changed': { public: boolean };
  'party.member-away': AboutPlayer;
  'party.member-returned': AboutPlayer;
  'party.member-renamed': AboutPlayer & { previousName: string };

  // These are for the players concerned only, and are no events of the protocol.
  'follow.summoned': { server: string; playerIds: string[] };
  'follow.failed': { server: string; playerId: string } & MoveFailure;
  'follow.reported': { server: string; playerNames: string[] };
}

export type FactType = keyof Payloads;

/** Something that happened, with the party as it stood afterwards. */
export type Fact = { [Type in FactType]: { type: Type; payload: Payloads[Type]; party: Party } }[FactType];

/** The machine's context: a party, and all that has come of it at one instant. */
export interface Turn {
  readonly party: Party;
  readonly rules: Rules;
  readonly now: number;
  readonly facts: readonly Fact[];
  readonly refusal?: Refusal;
}

/** Changes fields that nobody's copy of the party shows. */
export const amend = (turn: Turn, fields: Partial<Party>): Turn => ({ ...turn, party: { ...turn.party, ...fields } });

/** Changes fields that everybody sees, which makes a new version. */
export const revise = (turn: Turn, fields: Partial<Party>): Turn =>
  amend(turn, { ...fields, version: turn.party.version + 1 });

export const record = <Type extends FactType>(turn: Turn, type: Type, payload: Payloads[Type]): Turn => ({
  ...turn,
  facts: [...turn.facts, { type, payload, party: turn.party } as Fact],
});
