// What the lines in a player's chat mean. They are recognised by the service's own English messages.
import { BUILT_IN, PLACEHOLDERS } from '../../api/players/bundles.ts';
import { plainText } from '../../api/players/markup/markup.ts';
import { parse } from '../../api/players/markup/parse.ts';

const KEYS_BY_MEANING = {
  placed: ['command.play.done', 'party.play.called'],
  following: ['party.warp.following'],
  seatHeld: ['party.follow.seated'],
  afterMatch: ['party.play.without-you.in-match'],
  offered: ['party.follow.offer', 'party.follow.offer.no-seat', 'party.follow.offer.no-room-for-all'],
  moveFailed: ['unknown-server', 'refused', 'unreachable'].flatMap((why) => [
    `party.warp.${why}`,
    `player.move.${why}`,
  ]),
  noSeat: [
    ...['party.warp.no-room.follower', 'party.follow.no-seat', 'command.go.no-seat'],
    ...['party.play.called-off', 'party.play.without-you.seat-unused'],
  ],
  seatLost: ['player.seat.lost', 'player.seat.unused', 'party.play.turned-away'],
  queued: ['queue.joined'],
  backInQueue: ['queue.returned'],
  queueEnded: ['cancelled', 'too-late', 'replaced', 'timed-out', 'too-large'].map((why) => `queue.ended.${why}`),
  askedToCome: ['queue.you.asked'],
  unanswered: ['queue.you.unanswered'],
  waitingForMatch: ['queue.gathering.in-match'],
  // A leader reads these about the members whom the line names.
  othersAfterMatch: ['party.play.left-out.in-match', 'party.warp.not-called.in-match'],
  othersAsked: ['party.play.left-out.playing', 'party.play.left-out.asked', 'party.warp.not-called.asked'],
  othersLeftBehind: [
    'party.warp.stayed-behind',
    'party.warp.not-reached',
    'party.warp.no-room',
    'party.warp.not-called.no-seat',
  ],
};

function patternOf(key) {
  const text = plainText(parse(BUILT_IN.get('en').get(key), PLACEHOLDERS.get(key)));
  const source = text
    .replaceAll(/[.?()[\]]/g, '\\$&')
    .replaceAll(/<(\w+)>/g, (_, name) => (name === 'names' ? '(?<names>[^.]+)' : `(?<${name}>[\\w-]+)`));
  return new RegExp(`^${source}`);
}

// An older release lacks some of the keys, and can be judged all the same.
const PATTERNS = Object.entries(KEYS_BY_MEANING).flatMap(([meaning, keys]) =>
  keys.filter((key) => PLACEHOLDERS.has(key)).map((key) => ({ key, meaning, pattern: patternOf(key) })),
);

/** Gives the line's plain `text`, its `key` and `meaning` if it has one here, and the `server`, `game` and `names` in it. */
export function understand(markup) {
  const text = plainText(parse(markup, new Set())).replace(/^Party » /, '');
  const { key, meaning, pattern } = PATTERNS.find(({ pattern }) => pattern.test(text)) ?? {};
  const { server, game, names } = pattern?.exec(text).groups ?? {};
  return { text, key, meaning, server, game, names: names?.split(/, | and /) ?? [] };
}
