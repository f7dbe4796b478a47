// What an operator needs to tell a player who says "it does not work".
import type { FoundPlayer } from '../../actors/queries/search.ts';
import { isUnproven, type Rules } from '../../machines/party/rules.ts';
import { findMember, type Member, type Party, requestFrom } from '../../machines/party/schema.ts';
import { roughly } from './time-spans.ts';

type Left = (at: number) => string;

const partyOf = (party: Party) => `the party of ${findMember(party, party.leaderId)?.name}`;

function* ofPresence({ presence, mute, hold, arenas }: FoundPlayer, rules: Rules, now: number, left: Left) {
  if (!presence) yield 'Offline.';
  else {
    const { proxyId, server, connectionId, sinceUs, hidden } = presence;
    yield `Logged in ${roughly(now - sinceUs / 1000)} ago, by ${proxyId}. ${server ? `Now on ${server}.` : 'No server is reported.'}`;
    if (isUnproven(rules, server, connectionId !== undefined))
      yield 'Counts as still logging in: can type no party command, reads no party chat, and is not moved.';
    if (hidden) yield 'Hidden: looks offline to all but staff and their own party.';
  }
  if (mute) yield `Muted ${mute.until ? `for another ${left(mute.until)}` : 'until further notice'}.`;
  for (const { arenaId, state } of arenas)
    yield state === 'playing'
      ? `In a running match in ${arenaId}, so no party calls them away.`
      : `Waits in ${arenaId}.`;
  if (hold && now < hold.until)
    yield `A seat in ${hold.arenaId} on ${hold.server} is held for another ${left(hold.until)}.`;
}

function* ofPreferences({ preferences: { invites, follow, ignored } }: FoundPlayer) {
  if (invites === 'off') yield 'Takes no invites, by their own choice.';
  if (follow !== 'on')
    yield `${follow === 'ask' ? 'Is asked before following' : 'Does not follow'}, by their own choice.`;
  if (ignored.length > 0) yield `Ignores ${ignored.map(({ name }) => name).join(', ')}.`;
}

function* ofSeat({ awayUntil, summonses, wasTurnedAway, trailsLeader }: Member, now: number, left: Left) {
  if (awayUntil !== undefined) yield `Away: their seat is kept for another ${left(awayUntil)}.`;
  const call = summonses?.at(-1);
  if (call && now < call.until) yield `Called to ${call.server}, and their proxy has not said how that went.`;
  if (wasTurnedAway) yield 'A server did not let them follow their party.';
  if (trailsLeader)
    yield `Follows the leader ${trailsLeader === 'until-lobby' ? 'from the next lobby' : 'after the match'}.`;
}

function* ofOtherParties({ id, invites, outsideOf }: FoundPlayer, now: number, left: Left) {
  for (const { invite } of invites) yield `Invited by ${invite.inviter.name}, for another ${left(invite.expiresAt)}.`;
  for (const party of outsideOf) {
    const [request, cooldown] = [requestFrom(party, id), party.cooldowns.find(({ playerId }) => playerId === id)];
    if (request) yield `Has asked to join ${partyOf(party)}, which has ${left(request.expiresAt)} left to answer.`;
    if (cooldown && now < cooldown.endsAt) yield `May ask ${partyOf(party)} again in ${left(cooldown.endsAt)}.`;
    if (party.bans.includes(id)) yield `Was removed from ${partyOf(party)}, and needs an invite to come back.`;
  }
}

export function explainPlayer(player: FoundPlayer, party: Party | undefined, rules: Rules, now: number): string[] {
  const left: Left = (at) => roughly(at - now);
  const seat = party && findMember(party, player.id);
  return [
    ...ofPresence(player, rules, now, left),
    ...(seat ? ofSeat(seat, now, left) : []),
    ...ofPreferences(player),
    ...ofOtherParties(player, now, left),
  ];
}
