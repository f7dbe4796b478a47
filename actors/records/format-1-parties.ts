// Upgrades a party from format 1, in which a member's move was spread over four of their fields and one of the party's.
import { LONGEST_WAIT_MS } from '../../machines/move/chart.ts';
import { followLaterOf, type Move } from '../../machines/move/schema.ts';
import type { Upgrade } from './formats.ts';

interface OldMember {
  readonly id?: string;
  readonly summonses?: { server: string; until: number; isAwaited: boolean }[];
  readonly trailsLeader?: 'until-lobby' | 'until-match-ends';
  readonly wasTurnedAway?: true;
  readonly offers?: Move['offers'];
  /** Present if 0.2.0 has written back a party of format 2. That release may have moved the member since. */
  readonly move?: Move;
}

type Stragglers = { server: string; playerIds: string[]; reportAt: number } | undefined;

function stateOf(
  { id = '', summonses = [], trailsLeader, wasTurnedAway, move }: OldMember,
  stragglers: Stragglers,
): Move {
  // All that is kept of a stale move is the wish to follow from the next lobby, which takes nobody out of a game.
  const followLater =
    trailsLeader === 'until-match-ends' ? 'afterMatch' : (trailsLeader ?? (move && followLaterOf(move))) && 'nextLobby';
  const pending = summonses.find(({ isAwaited }) => isAwaited) ?? summonses.at(-1);
  // Format 1 had no deadline for these waits, so they begin now.
  const until = Date.now() + LONGEST_WAIT_MS;
  if (stragglers?.playerIds?.includes(id))
    return { state: 'failed', until: stragglers.reportAt, to: { server: stragglers.server } };
  if (wasTurnedAway && !followLater) return { state: 'leftBehind', until };
  if (!pending) return followLater ? { state: followLater, until } : { state: 'idle' };
  const state = pending.isAwaited && !followLater ? 'moving' : 'movingAlone';
  return { state, until: pending.until, to: { server: pending.server }, followLater };
}

export const withMoveStates: Upgrade = ({ stragglers, members, ...party }) => {
  const upgrade = (member: OldMember) => {
    const { summonses, trailsLeader, wasTurnedAway, offers, move: _, ...rest } = member;
    const state = stateOf(member, stragglers as Stragglers);
    if (state.state === 'idle' && !offers) return rest;
    const pendingMoves = summonses?.map(({ server, until }) => ({ server, until }));
    return { ...rest, move: { ...state, pendingMoves, offers } };
  };
  return { ...party, members: Array.isArray(members) ? members.map(upgrade) : members };
};
