// No ticket is lost, placed twice, or placed after it was cancelled.
import { ENDS } from '../waiting.ts';
import { mayFollow } from './calls.ts';
import { LOST, PLACED_AFTER_CANCEL, PLACED_TWICE } from './judge.ts';

/** A `play` without a ticket is tried three times, for 30 s each. */
const RETRIES_MS = 90_000;

export const isSetback = ({ meaning }) => ['moveFailed', 'seatLost', 'backInQueue'].includes(meaning);

/** Whether the leader has asked for this match in a request that may have run after the earlier line or request. */
const hasAskedSince = ({ requests }, placed, earlier) =>
  requests.some(({ game, from, to }) => game === placed.game && from <= placed.to && to >= earlier.from);

function checkPlacement(judge, leader, placed) {
  const open = (kind, summary, earlier, reasonToClose) =>
    judge.open({ kind, summary, players: [leader], since: earlier.from, isOver: true, reasonToClose });

  const previous = leader.lines.findLast((line) => line.meaning === 'placed' && line.to < placed.from);
  if (previous && !hasAskedSince(leader, placed, previous))
    open(PLACED_TWICE, `${leader.name} is placed again, unasked`, previous, () => {
      const between = leader.team.players.flatMap(({ lines }) =>
        lines.filter((line) => mayFollow(line, previous) && mayFollow(placed, line)),
      );
      if (between.some((line) => isSetback(line) && line.meaning !== 'backInQueue'))
        return 'the call before had failed';
      const hasStood = ({ stays }) => stays.some(({ heldAt }) => previous.from <= heldAt && heldAt < placed.from);
      return between.some(isSetback) && !leader.team.players.some(hasStood) && 'nobody had got to the match before';
    });

  const cancel = leader.requests.findLast(({ isCancel, isDone, to }) => isCancel && isDone && to < placed.from);
  if (cancel && !hasAskedSince(leader, placed, cancel))
    open(PLACED_AFTER_CANCEL, `${leader.name} is placed after cancelling`, cancel, () => {
      const isWithoutTicket = ({ game, waits, to }) => game === placed.game && !waits && to > placed.from - RETRIES_MS;
      return leader.requests.some(isWithoutTicket) && 'an earlier play without a ticket was tried again';
    });
}

export function watchTickets(world, judge) {
  world.on('read', (player, line) => {
    if (line.meaning === 'placed' && player === player.team.leader) checkPlacement(judge, player, line);
  });

  // Every wait ends in a match, a line that says why not, or a cancellation, which then finds whether the ticket is there.
  world.on('cancelled', (leader, waits) => {
    if (waits.length === 0) return;
    judge.open({
      kind: LOST,
      summary: `${leader.name} was waiting for ${waits[0].game}, and the ticket is gone without a word`,
      players: [leader],
      since: waits[0].from,
      reasonToClose() {
        if (leader.lines.some((line) => ENDS.includes(line.meaning) && mayFollow(line, waits[0])))
          return 'the leader has read of its end';
        return !leader.connection.isOpen && 'exempt, the player logged off';
      },
    });
  });
}
