// What reports, mutes and reading chat cost, and what the store holds after the worst typing that the limits allow.
import { randomBytes, randomUUID } from 'node:crypto';
import pMap from 'p-map';
import { keepLine } from '../../actors/records/chat-history.ts';
import { newReportWrites } from '../../actors/records/player-reports.ts';
import { keysUnder } from '../../infra/store/keys.ts';
import { spend } from '../../machines/player/chat-allowance.ts';
import { linesToKeep, MAX_REPORTS } from '../../machines/player/player-reports.ts';
import { freedBy } from './freed-memory.ts';
import { costOf, withRig } from './rig.ts';
import { form, inRounds, playersNamed } from './workload.ts';

const HOUR_MS = 3_600_000;
/** Each pair acts once a round, so that nobody meets a flood limit. */
const PAIRS = 40;

/** Writes as a commit would. Nothing has expired, so the one verb that only a commit knows is left out. */
const write = (redis, ops) =>
  pMap(
    Array(Math.ceil(ops.length / 5000)).keys(),
    (n) => {
      const known = ops.slice(n * 5000, (n + 1) * 5000).filter(([verb]) => verb !== 'LDROPUPTO');
      return redis.pipeline(known.map(([verb, ...args]) => [verb.toLowerCase(), ...args])).exec();
    },
    { concurrency: 1 },
  );

const lineOf = ({ id, name }, partyId, at, message) => ({
  partyId,
  atUs: at * 1000,
  senderId: id,
  senderName: name,
  message,
});

function reportOf(id, [reporter, target], lines, reason) {
  const quotedIds = [...new Set(lines.map(({ senderId }) => senderId))];
  return { id, at: Date.now(), reporter, target, reason, quotedIds };
}

/** Gives a function for each step of moderation, beside `others` online players, who have said five lines each. */
async function stepsBeside(rig, others, openReports) {
  const prefix = `${others}:`;
  const [server, keys] = [
    await rig.replica({
      QUELEA_REDIS_PREFIX: prefix,
      QUELEA_PROXY_TIMEOUT: '1h',
      QUELEA_CLIENT_SCOPES: 'proxies:proxy+staff',
    }),
    keysUnder(prefix),
  ];
  const { send } = server;
  const crowd = playersNamed('Other', others);
  for (let i = 0; i < others; i += 5000) await send('PUT', `/v1/proxies/crowd-${i}/players`, crowd.slice(i, i + 5000));
  const said = (player) => Array(5).fill(lineOf(player, randomUUID(), Date.now(), 'ready when you are'));
  await write(
    rig.redis,
    crowd.flatMap(said).flatMap((line) => keepLine(keys, line, HOUR_MS)),
  );
  for (let id = 1; id <= openReports; id++)
    await write(rig.redis, newReportWrites(keys, reportOf(id, crowd.slice(2 * id), [], 'spam'), []));

  const [victims, trolls] = [playersNamed('Victim', PAIRS), playersNamed('Troll', PAIRS)];
  const staff = playersNamed('Staff', 10).map((each) => ({ ...each, permissions: ['quelea.staff'] }));
  await send('PUT', '/v1/proxies/p/players', [...victims, ...trolls, ...staff]);
  const parties = await pMap(victims, (victim, i) => form(send, [victim, trolls[i]]), { concurrency: 1 });
  const chat = (i) => send('POST', `/v1/parties/${parties[i]}/chat`, { actorId: trolls[i].id, message: randomUUID() });
  for (let line = 0; line < 20 * PAIRS; line++) await chat(line % PAIRS);
  async function type({ id }, line, expected) {
    const { messages } = await send('POST', `/v1/players/${id}/commands`, { line });
    if (!expected.test(messages[0])) throw new Error(`${line}: ${messages[0]}`);
  }
  const asStaff = (line, expected) => (i) => type(staff[i % staff.length], `/party admin ${line(i)}`, expected);
  let latestId = openReports;
  const [report, by] = [(i) => latestId - PAIRS + 1 + i, { by: 'Mia' }];
  const filed = () => latestId++;

  const steps = {
    'A line of chat, REST': chat,
    'Report, REST': (i) =>
      send('POST', `/v1/players/${victims[i].id}/reports`, { targetName: trolls[i].name }).then(filed),
    'Read a report, REST': (i) => send('GET', `/v1/staff/reports/${report(i)}`),
    'List the open reports, REST': () => send('GET', '/v1/staff/reports'),
    'Close a report, REST': (i) => send('POST', `/v1/staff/reports/${report(i)}/close`, by),
    'A line of chat, typed': (i) => type(trolls[i], '/pc again', /^undefined$/),
    'Report, typed': (i) => type(victims[i], `/party report ${trolls[i].name} insults`, /is saved/).then(filed),
    'Read a report, typed': asStaff((i) => `report ${report(i)}`, /reported/),
    'List the open reports, typed': asStaff(() => 'reports', /Open reports/),
    'Close a report, typed': asStaff((i) => `close ${report(i)}`, /You closed/),
    'Read a conversation, REST': (i) => send('GET', `/v1/staff/players/${trolls[i].id}/conversation`),
    'Read a conversation, typed': asStaff((i) => `chat ${trolls[i].name}`, /Party chat with/),
    "A plugin's mute, REST": (i) =>
      send('PUT', `/v1/players/${trolls[i].id}/standing`, { muted: true, source: 'filter' }),
    'Mute, typed': asStaff((i) => `mute ${trolls[i].name} 2d 12h`, /You muted/),
    'Unmute, typed': asStaff((i) => `unmute ${trolls[i].name}`, /no longer/),
  };
  return async () => {
    await rig.redis.del(
      [...victims, ...trolls, ...staff].flatMap(({ id }) =>
        ['chat', 'other', 'report'].map((kind) => keys.flood(id, kind)),
      ),
    );
    const costs = {};
    for (const [name, step] of Object.entries(steps)) costs[name] = (await costOf(rig, server, PAIRS, step)).cpuUs;
    return costs;
  };
}

export const moderation = (report, { rounds }) =>
  withRig(async (rig) => {
    const contestants = { small: await stepsBeside(rig, 100, 0), large: await stepsBeside(rig, 50_000, 400) };
    const [names] = [Object.keys(await contestants.small()), await contestants.large()];
    await inRounds(2, contestants);
    const medianOf = await inRounds(rounds, contestants);
    for (const name of names) {
      report(
        `${name}: CPU`,
        medianOf(({ small }) => small[name]),
        'µs',
      );
      report(
        '  beside 50,000 players and 400 open reports, against that',
        medianOf(({ small, large }) => large[name] / small[name]),
        '×',
      );
    }
  });

/** What the default allowance lets through of two lines a second, which is the flood limit. */
function hoursOfFlood(hours, player, bytes, partyIdFor) {
  const [lines, start] = [[], Date.now() - hours * HOUR_MS];
  for (let [at, fullAt] = [start, 0]; at < start + hours * HOUR_MS; at += 500) {
    const message = bytes > 256 ? '😀'.repeat(bytes / 4) : randomBytes(bytes / 2).toString('hex');
    const next = spend(fullAt, message, { chatAllowance: 200 }, at);
    if (next.refused) continue;
    fullAt = next;
    lines.push(lineOf(player, partyIdFor(), at, message));
  }
  return lines;
}

/** Hours of typing cannot be waited for, so the service's own rules choose the lines, and its own writes store them. */
const somePlayers = () =>
  Array.from({ length: 20 }, () => ({ id: randomUUID(), name: randomBytes(8).toString('hex') }));

async function writeReports(redis, players, lines) {
  for (let id = 1; id <= MAX_REPORTS; id++)
    await write(redis, newReportWrites(keysUnder('quelea:'), reportOf(id, players, lines, '😀'.repeat(256)), lines));
}

/** As many reports as the store keeps, each with 30 short lines. */
export function writeUsualReports(redis) {
  const [players, partyId] = [somePlayers(), randomUUID()];
  const lines = hoursOfFlood(1, players[0], 128, () => partyId).slice(0, 30);
  return writeReports(
    redis,
    players,
    lines.map((line) => ({ ...line, message: line.message.slice(0, 30) })),
  );
}

export const floodMemory = (report) =>
  withRig(async ({ redis }) => {
    const [keys, partyId] = [keysUnder('quelea:'), randomUUID()];
    const players = somePlayers();
    const ways = [
      ['lines of 128 bytes in one party', 128, () => partyId],
      ['lines of 1,024 bytes in one party', 1024, () => partyId],
      ['a new party for each line', 128, randomUUID],
    ];
    for (const [way, bytes, partyIdFor] of ways) {
      const lines = players.flatMap((player) => hoursOfFlood(1, player, bytes, partyIdFor));
      await write(
        redis,
        lines.flatMap((line) => keepLine(keys, line, HOUR_MS)),
      );
      const freed = await freedBy(redis, 'chat:*', 'speakers:*');
      report(`An hour of one player's flood, ${way}`, freed.bytes / players.length / 1000, 'kB');
    }

    const flood = players
      .flatMap((player) => hoursOfFlood(1, player, 128, () => partyId))
      .sort((a, b) => a.atUs - b.atUs);
    const kinds = {
      'of 30 short lines': () => writeUsualReports(redis),
      'of the largest size': () => writeReports(redis, players, linesToKeep(flood, players[0].id, players[1].id)),
    };
    for (const [kind, writeAll] of Object.entries(kinds)) {
      await writeAll();
      report(`${MAX_REPORTS} reports ${kind}`, (await freedBy(redis, 'report*')).bytes / 1e6, 'MB');
    }
  });
