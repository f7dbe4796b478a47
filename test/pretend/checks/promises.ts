// Each promise that a player reads is followed by the thing, or by a line that says why not.
import { answersTo, isByService, isCall, isOwnWish } from './calls.ts';
import { exemptionFor } from './exemptions.ts';
import { UNKEPT } from './judge.ts';

/** The service does not repeat an offer within this time, since the first is still on the player's screen. */
const SAME_OFFER_MS = 20_000;

/** A stay that the service's own move ends, or is about to end, is not what the player was promised. */
const hasStood = (player, line, isRightArena) =>
  player.stays.some(({ arena, leftAt, leftBy, listedAsPlayingAt }) => {
    if (!isRightArena(arena) || listedAsPlayingAt < line.from) return false;
    return leftAt === undefined ? !player.connection.isMoving : leftAt >= line.from && !isByService(leftBy);
  });

const isWithLeader = ({ server, stay, connection, team: { leader } }) =>
  !connection.isMoving && server === leader.server && stay?.arena === leader.stay?.arena;

const IS_KEPT = {
  placed: (player, line) =>
    hasStood(player, line, ({ server, game }) => server.name === line.server && game === line.game),
  following: ({ server, connection }, line) => server?.name === line.server && !connection.isMoving,
  seatHeld: (player, line) => hasStood(player, line, ({ server }) => server.name === line.server),
  afterMatch: isWithLeader,
};

function reasonToClose(player, line) {
  if (IS_KEPT[line.meaning](player, line)) return 'kept';
  // An offer that comes with the promise is for during the match, and does not say what happens after it.
  const isAboutLater = (answer) => line.meaning !== 'afterMatch' || answer.from > line.to || isOwnWish(answer);
  const answers = answersTo(player, line).filter(isAboutLater);
  if (answers.length > 0) return isCall(answers[0]) ? 'a newer call replaced it' : 'the player was told why not';
  return exemptionFor(player, line);
}

export function watchPromises(world, judge) {
  const made = { placed: 0, following: 0, seatHeld: 0, afterMatch: 0, othersAfterMatch: 0, othersAsked: 0 };
  judge.promisesMade = made;
  const open = (player, line, reason) =>
    judge.open({
      kind: UNKEPT,
      summary: `for ${player.name}, "${line.text}" at ${world.story.timeOf(line.from)}`,
      players: [player],
      places: [world.servers.get(line.server) ?? []].flat(),
      since: line.from,
      reasonToClose: reason,
    });

  async function openAfterMatch(player, line) {
    // Late reports can hide the pause between two matches.
    await world.until(() => !player.isInMatch && !player.server?.reporter?.heard.hasInMatch(player));
    // The answer to a leader's command may be slow, while the member's own line has the time of the commit.
    const own = player.lines.find(
      ({ meaning, from }) => meaning === 'afterMatch' && line.from <= from && from <= line.to,
    );
    open(player, line, () => reasonToClose(player, own ?? { ...line, meaning: 'afterMatch' }));
  }

  function openOffer(player, line) {
    const isTheOffer = ({ meaning, server, to }) =>
      meaning === 'offered' && to >= line.from - SAME_OFFER_MS && server === (line.server ?? server);
    open(player, line, () => (player.lines.some(isTheOffer) ? 'kept' : exemptionFor(player, line)));
  }

  world.on('read', (reader, line) => {
    if (!(line.meaning in made)) return;
    made[line.meaning]++;
    const named = reader.team.players.filter(({ name }) => line.names.includes(name));
    if (line.meaning === 'seatHeld') line.server = reader.connection.reportedGameServer;
    if (isCall(line)) open(reader, line, () => reasonToClose(reader, line));
    else if (line.meaning === 'othersAsked') for (const player of named) openOffer(player, line);
    else
      for (const player of line.meaning === 'afterMatch' ? [reader] : named)
        world.spawn(() => openAfterMatch(player, line));
  });
}
