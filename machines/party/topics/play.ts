// Taking the party into a match. Which arena it gets is for machines/game-server to say.
import { isSameServer } from '../../game-server/schema.ts';
import { person } from '../../player/schema.ts';
import { type Actor, about, type Decision, emit, memberOf } from '../decision.ts';
import type { Verdict } from '../events.ts';
import type { MoveContext } from '../follow-rule.ts';
import type { Member, Party } from '../schema.ts';
import { callMembers, idsWith, offer } from './following.ts';
import { isAwaited } from './summonses.ts';

export interface Placement {
  readonly server: string;
  readonly arena: string;
}

export type NoPlacement = 'unknown-game' | 'party-too-large' | 'no-room';

type Play = Actor & MoveContext & { readonly game: string; readonly placement: Placement | NoPlacement };

export type PlayCommand = { type: 'play' } & Play;

function verdictOn(seat: Member, { actorId, preferences, inMatch }: Actor & MoveContext): Verdict {
  if (seat.id === actorId) return 'called';
  if (!seat.session) return 'away';
  if (seat.isUnproven) return 'logging-in';
  // A seat that is held for them would show.
  if (seat.hidden) return 'hidden';
  const preference = preferences?.[seat.id];
  if (preference === 'off') return 'declining';
  if (inMatch?.includes(seat.id)) return 'in-match';
  return preference === 'ask' ? 'asked' : 'called';
}

/** Those who need a seat. */
export const whoPlays = ({ members }: Party, play: Actor & MoveContext): Member[] =>
  members.filter((seat) => verdictOn(seat, play) === 'called');

export const guards = {
  gameIsUnknown: (_: Decision, { placement }: Play) => placement === 'unknown-game',
  noArenaIsBigEnough: (_: Decision, { placement }: Play) => placement === 'party-too-large',
  noArenaHasRoom: (_: Decision, { placement }: Play) => placement === 'no-room',
};

export const changes = {
  callToArena(decision: Decision, play: Play) {
    const [{ server }, actor] = [play.placement as Placement, memberOf(decision, play.actorId)];
    const { members: seats } = decision.party;
    const members = seats.map((seat) => ({ ...person(seat), verdict: verdictOn(seat, play) }));
    const placed = emit(decision, 'play.placed', { ...about(actor), game: play.game, server, members });

    const isThere = (seat: Member) => isSameServer(seat.session?.server, server) && !isAwaited(seat);
    const moves = seats.map((seat) => {
      const verdict = verdictOn(seat, play);
      return [seat.id, verdict === 'called' && isThere(seat) ? undefined : verdict] as const;
    });
    const verdicts = new Map(moves);
    const called = callMembers(placed, { server, from: actor.session?.server }, verdicts);
    return offer(called, idsWith(verdicts, ['asked']), server, actor.name);
  },
};
