// The cases in which a call may come to nothing without a word. docs/guarantees.md names each under "What is not".
import { isCall } from './calls.ts';

const HOLD_MS = 30_000;

const FOR_CALLS = {
  // By choice, by a kick, or sent by the game. It also counts if it came just before the call, and was reported after.
  'the player left that server': ({ connection }, { server, from }) => connection.departures.get(server) >= from,

  // The player stood in the promised arena until their seat had run out. Playing again does not renew a seat, so the
  // 30 s may count from an earlier call, but the move must have taken 15 s beyond this one.
  'an older move took the player away after more than 30 s': ({ stays, lines }, { server, from }) => {
    const first = lines.find((line) => isCall(line) && line.from > from - HOLD_MS) ?? { from };
    const isTooLate = ({ leftAt, leftBy }) =>
      leftBy === 'call' && leftAt >= Math.max(from + HOLD_MS / 2, first.from + HOLD_MS);
    return stays.some((stay) => stay.arena.server.name === server && isTooLate(stay));
  },
};

/** Gives the exemption that covers this promise, if any. */
export function exemptionFor(player, line) {
  if (!player.connection.isOpen) return 'exempt, the player logged off';
  const name = isCall(line) && Object.keys(FOR_CALLS).find((each) => FOR_CALLS[each](player, line));
  return name && `exempt, ${name}`;
}

/** To the service, a server of which it has no current report is no game server, and takes every follower. */
export const exemptionForFollowing = (server, { meaning, from, to }) =>
  meaning === 'following' &&
  server.reporter.heard.hadGapBetween(from, to) &&
  'exempt, the leader walked onto a server without a current report';
