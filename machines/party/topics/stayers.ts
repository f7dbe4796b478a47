// At the end of a round, a game sends all its players to a lobby, and the leader may be the first to arrive. So for a
// moment nothing is said about the members who are still in the game, and then only about those who have stayed there.
import { isSameServer } from '../../game-server/schema.ts';
import { type Decision, emit, update } from '../decision.ts';
import type { Warp } from '../follow-rule.ts';
import { destinationOf, NO_CONTEXT, pendingServerOf, serverOfLeader } from '../move-context.ts';
import { actingLeaderOf } from '../roles.ts';
import { isLobby } from '../rules.ts';
import { type Member, STAYING } from '../schema.ts';
import { membersWith, namesByVerdict, offeredVerdicts, type Verdicts } from '../verdicts.ts';
import { sendToLeader } from './moves.ts';
import { offer } from './offers.ts';

export type StayersDeadline = { type: 'stayersDue' };

/** Longer than a game takes to send all its players away, and than their proxies take to report it. */
export const ROUND_END_MS = 3000;

const isOn = (member: Member, server: string) =>
  isSameServer(member.session?.server, server) && !pendingServerOf(member);

export function waitForStayers(decision: Decision, move: Warp, verdicts: Verdicts, isByChoice: boolean): Decision {
  const [{ party, rules, now }, { actorId: leaderId, server, from }] = [decision, move];
  if (from === undefined || isLobby(rules, from) || !isLobby(rules, server)) return decision;
  const staying = party.members.flatMap((member) => {
    const verdict = STAYING.find((each) => each === verdicts.get(member.id));
    return verdict && isOn(member, from) ? [[member.id, verdict] as const] : [];
  });
  if (staying.length === 0) return decision;
  const reportAt = now + ROUND_END_MS;
  return update(decision, {
    stayers: { leaderId, server, from, isByChoice, verdicts: Object.fromEntries(staying), reportAt },
  });
}

export const isStayer = ({ party }: Decision, playerId: string): boolean =>
  party.stayers?.verdicts[playerId] !== undefined;

/** A member whose match ends meanwhile is called or asked afterwards, unless the game has sent them away by then. */
export function noteMatchEnd(
  decision: Decision,
  playerId: string,
  verdict: 'called' | 'asked' | 'declining',
): Decision {
  const { stayers } = decision.party;
  return update(decision, {
    stayers: stayers && { ...stayers, verdicts: { ...stayers.verdicts, [playerId]: verdict } },
  });
}

export const changes = {
  reportStayers(decision: Decision) {
    const { party, now } = decision;
    const [{ stayers }, leader, ended] = [party, actingLeaderOf(party), update(decision, { stayers: undefined })];
    // A report that is long overdue, as after an outage, would be about a move that everybody has forgotten.
    const isNews = stayers && now < stayers.reportAt + 10 * ROUND_END_MS;
    if (!isNews || leader?.id !== stayers.leaderId || !isSameServer(serverOfLeader(party), stayers.server))
      return ended;

    const { server, from, isByChoice } = stayers;
    const stayed = party.members.filter((member) => isOn(member, from) && member.move?.state !== 'movingAlone');
    const verdicts = new Map(stayed.map(({ id }) => [id, stayers.verdicts[id]]));
    const to = destinationOf(decision, server, NO_CONTEXT);
    const sent = sendToLeader(ended, membersWith(ended, verdicts, 'called'), to, 'sentAlone');
    const offeredTo = offeredVerdicts(decision);
    const offered = offer(sent, membersWith(sent, verdicts, ...offeredTo), {
      server,
      leaderName: leader.name,
      hasSeat: () => true,
    });
    const names = namesByVerdict(decision, verdicts, [...offeredTo, 'asked-too-often', 'declining']);
    const isLeaderTold = isByChoice && Object.keys(names).length > 0;
    return isLeaderTold ? emit(offered, 'follow.decided', { playerId: leader.id, server, names }) : offered;
  },
};
