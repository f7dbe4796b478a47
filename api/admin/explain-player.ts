// What an operator needs to tell a player who says "it does not work".
import type { FoundPlayer } from '../../actors/queries/search.ts';
import { barredUntil, isAwaitedAt } from '../../machines/game-server/holds.ts';
import { followLaterOf, IDLE } from '../../machines/move/schema.ts';
import { isLoggingIn, type Rules } from '../../machines/party/rules.ts';
import { findMember, type Member, type Party, requestFrom } from '../../machines/party/schema.ts';
import { roughly } from './time-spans.ts';

type Left = (at: number) => string;

const partyOf = (party: Party) => `the party of ${findMember(party, party.leaderId)?.name}`;

function* ofPresence({ presence, mutes: [mute], hold, arenas }: FoundPlayer, rules: Rules, now: number, left: Left) {
  if (!presence) yield 'Offline.';
  else {
    const { proxyId, server, sinceUs, hidden } = presence;
    yield `Logged in ${roughly(now - sinceUs / 1000)} ago, by ${proxyId}. ${server ? `Now on ${server}.` : 'No server is reported.'}`;
    if (isLoggingIn(rules, presence))
      yield 'Counts as still logging in: can type no party command, reads no party chat, and is not moved.';
    if (hidden) yield 'Hidden: looks offline to all but staff and their own party.';
  }
  if (mute) yield `Muted ${mute.until ? `for another ${left(mute.until)}` : 'until further notice'}.`;
  for (const { arenaId, state } of arenas)
    yield state === 'playing'
      ? `In a running match in ${arenaId}, so no party calls them away.`
      : `Waits in ${arenaId}.`;
  if (now < barredUntil(hold))
    yield `Did not take the seat in ${hold?.arenaId} on ${hold?.server}, and gets no other for ${left(barredUntil(hold))}.`;
  if (hold && isAwaitedAt(hold, now))
    yield `A seat in ${hold.arenaId} on ${hold.server} is held for another ${left(hold.until)}.`;
}

function* ofPreferences({ preferences: { invites, follow, ignored } }: FoundPlayer) {
  if (invites === 'off') yield 'Takes no invites, by their own choice.';
  if (follow !== 'on')
    yield `${follow === 'ask' ? 'Is asked before following' : 'Does not follow'}, by their own choice.`;
  if (ignored.length > 0) yield `Ignores ${ignored.map(({ name }) => name).join(', ')}.`;
}

export function* ofMove({ move = IDLE }: Member) {
  const [{ state, to, offers }, followLater] = [move, followLaterOf(move)];
  const place = to?.arenaId ? `${to.arenaId} on ${to.server}` : to?.server;
  if (state === 'moving' || state === 'movingAlone')
    yield `Called to ${place}, and their proxy has not said how that went.`;
  if (state === 'failed' || state === 'leftBehind')
    yield `Did not get to ${place ?? 'their party'}, and is called at the leader's next move.`;
  if (state === 'offered') yield `Was offered to follow to ${offers?.server}, and has not done so.`;
  if (followLater)
    yield `Follows the leader ${followLater === 'nextLobby' ? 'from the next lobby' : 'after the match'}.`;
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
  const member = party && findMember(party, player.id);
  return [
    ...ofPresence(player, rules, now, left),
    ...(member?.awayUntil ? [`Away: stays in the party for another ${left(member.awayUntil)}.`] : []),
    ...(member ? ofMove(member) : []),
    ...ofPreferences(player),
    ...ofOtherParties(player, now, left),
  ];
}
