// What a player has been told, and whether it still stands. A call is a line that says where the player is going.

const CALLS = ['placed', 'following', 'seatHeld'];
const ANSWERS = [...CALLS, 'afterMatch', 'offered', 'noSeat', 'moveFailed', 'seatLost', 'backInQueue'];

export const isCall = ({ meaning }) => CALLS.includes(meaning);

/** Whether a player has left an arena because the service sent them elsewhere. */
export const isByService = (leftBy) => leftBy === 'call' || leftBy === 'hold';

/** A member who types `/party go` is not called with the party, and may well go just to watch. */
export const isOwnWish = ({ meaning, isAnswer }) => meaning === 'following' && isAnswer;

/** An answer to a command and a line of the stream have no order if the stream's line was sent while the command ran. */
export const mayFollow = (line, earlier) =>
  line.source === earlier.source ? line.index > earlier.index : line.to >= earlier.from;

/** The lines that replace a promise, or say why it is not kept. The failure of a move to another server does neither. */
export const answersTo = (player, promise) =>
  player.lines.filter(
    (line) =>
      ANSWERS.includes(line.meaning) &&
      mayFollow(line, promise) &&
      (!['moveFailed', 'seatLost'].includes(line.meaning) || line.server === (promise.server ?? line.server)),
  );

/** Whether the player has played the call's match, or has given its seat up, before the time `at`. */
const hasUsed = ({ stays }, { from }, at) =>
  stays.some(({ matchBeganAt, leftAt, leftBy }) =>
    [matchBeganAt, isByService(leftBy) ? undefined : leftAt].some((time) => from <= time && time < at),
  );

/** The call that the player was following at the time `at`, if any. */
export function callAt(player, at) {
  const stands = (call) => call.from <= at && !answersTo(player, call).some(({ from }) => from <= at);
  const call = player.lines.findLast((line) => isCall(line) && stands(line));
  return call && !hasUsed(player, call, at) ? call : undefined;
}
