// How a party hears of a member's new presence, and what must be loaded for a command that moves members.
import { type Presence, sessionOf } from '../player/schema.ts';
import type { Command, MessageOf } from './commands.ts';
import type { Decision } from './decision.ts';
import { type ContextNeeds, type MoveContext, serverOfLeader } from './move-context.ts';
import { isLoggingIn, type Rules } from './rules.ts';
import { findMember, type Member } from './schema.ts';
import { followsAfterMatch, guards as later } from './topics/follow-later.ts';
import { guards as following } from './topics/following.ts';

export interface PresenceChange {
  readonly before: Pick<Presence, 'server' | 'connectionId'> | undefined;
  readonly after: Presence | undefined;
  /** Whether a change of server is the player's own doing, and happened just now. Only such a move leads a party. */
  readonly isByChoice: boolean;
  /** The server of the match that the player is offered to rejoin at this login. */
  readonly rejoinServer?: string;
  /** Holds at least the member's own preference. */
  readonly context: MoveContext;
}

/** Logins, moves, disconnects and rosters all come this way, so that the same news has the same result. */
export function* commandsFor(member: Member, change: PresenceChange, rules: Rules): Generator<Command> {
  const [actorId, { before, after, isByChoice, rejoinServer, context }] = [member.id, change];
  if (!after) return yield { type: 'disconnect', actorId, hadConnectionId: before?.connectionId !== undefined };
  if (Boolean(after.hidden) !== Boolean(member.hidden)) yield { type: 'hide', actorId, isHidden: !member.hidden };
  if (after.name !== member.name) yield { type: 'rename', actorId, name: after.name };
  yield { type: 'present', actorId, session: sessionOf(after), isLoggingIn: isLoggingIn(rules, after) };
  if (after.server !== undefined && after.server !== before?.server)
    yield { type: 'move', actorId, server: after.server, from: before?.server, isByChoice, rejoinServer, context };
}

/** Most moves concern nobody else. The leader's may take the party along, and one out of a match may lead on. */
function needsOfMove(decision: Decision, move: MessageOf<'move'>): ContextNeeds | undefined {
  const { party } = decision;
  const member = findMember(party, move.actorId);
  if (!member || party.members.length === 1 || later.arrivesAsCalled(decision, move)) return undefined;
  if (following.leaderChoseToMove(decision, move)) return { members: party.members, server: move.server };
  if (following.leaderWasSentAway(decision, move)) return { members: party.members };
  const mayFollow = later.followerLeftTheirGame(decision, move) || following.cameToFirstServer(decision, move);
  return mayFollow ? { members: [member], server: serverOfLeader(party) } : undefined;
}

/** Gives nothing if the command has all the context that it needs. */
export function contextNeededFor(decision: Decision, command: Command): ContextNeeds | undefined {
  const { party } = decision;
  switch (command.type) {
    case 'move':
      return needsOfMove(decision, command);
    case 'warp': {
      // The original plugin's players are on no server that we know of, and follow by that plugin's own rule.
      const members = party.members.filter(({ session }) => session?.server !== undefined);
      return { members, server: members.length > 0 ? command.server : undefined };
    }
    case 'go':
      return { members: party.members.filter(({ id }) => id === command.actorId), server: serverOfLeader(party) };
    case 'matchEnded':
      return { members: party.members.filter(followsAfterMatch), server: serverOfLeader(party) };
    case 'accept':
    case 'approve':
    case 'join':
    case 'request':
      // The newcomer is offered to follow, and reads whether there is a seat.
      return { members: [], server: serverOfLeader(party) };
    default:
      return undefined;
  }
}
