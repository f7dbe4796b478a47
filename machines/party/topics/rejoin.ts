// Taking one player back into the match in which they lost their connection. Their party stays where it is.
import type { MatchToRejoin } from '../../game-server/rejoining.ts';
import { type Decision, notify, withEffects } from '../decision.ts';
import { type InContext, staysOn, travellerOf } from '../move-context.ts';
import type { Asker } from '../play-rule.ts';
import { findMember } from '../schema.ts';
import { connect, type MoveResult } from './moves.ts';

type Rejoin = Asker & InContext & { readonly match: MatchToRejoin | undefined };

export type RejoinCommand = { type: 'rejoin' } & Rejoin;

export const guards = {
  hasNoMatchToRejoin: (_: Decision, { match }: Rejoin) => !match,
  wasRejoining: (_: Decision, { actorId, context }: MoveResult & InContext) =>
    context.holds[actorId]?.matchSince !== undefined,
};

export const changes = {
  sendBackToMatch(decision: Decision, { actor, context, match }: Rejoin) {
    const [{ place, since, team }, member] = [match as MatchToRejoin, findMember(decision.party, actor.id)];
    const players = [travellerOf(decision, member ?? actor, context, place.server)];
    const held = withEffects(decision, { type: 'holdSeats', place, players, rejoin: { matchSince: since, team } });
    if (staysOn(decision, member ?? actor, place.server, context)) return held;
    return member
      ? connect(held, [member], place, 'sentAlone')
      : notify(held, actor.id, { type: 'player.summoned', payload: { server: place.server } });
  },
};
