// Vic is hidden from his login on, and everybody does whatever they like. All that anybody without the right could read
// meanwhile is searched for his name, his id and his servers. Others type his name in lower case, so an echo is no leak.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { open, playing } from '../games/arenas.ts';
import { loseProxy, withClients } from './viewers.ts';

const OTHERS = ['Pal', 'Ada', 'Bo', 'Cy'];
const PUBLIC_SERVERS = ['lobby-1', 'lobby-2', 'survival', 'bw-1'];
const SECRET_SERVERS = 3;
const PERMISSIONS = ['quelea.party.public'];

const WITH_A_NAME = ['invite', 'invite', 'accept', 'deny', 'revoke', 'request', 'join', 'approve', 'reject', 'kick'];
const LINES = ['leave', 'disband', 'public on', 'allinvite on', 'mute', 'warp', 'go', 'follow off'];
const PLAYING = ['play bedwars', 'play bedwars now', 'play full', 'play full', 'queue', 'come', 'cancel', 'rejoin'];

const other = fc.constantFrom(...OTHERS);
const name = fc.constantFrom('vic', 'vic', ...OTHERS);
const line = fc.oneof(
  fc.tuple(fc.constantFrom(...WITH_A_NAME, 'promote', 'mod', 'report', 'ignore'), name).map((words) => words.join(' ')),
  fc.constantFrom('accept', 'deny', 'list', 'chat hello', ...LINES),
  fc.constantFrom(...PLAYING),
);
const does = (what, ...details) => fc.tuple(fc.constant(what), ...details);
const action = fc.oneof(
  { weight: 4, arbitrary: does('types', fc.constant('Vic'), line) },
  { weight: 4, arbitrary: does('types', other, line) },
  { weight: 2, arbitrary: does('invitesAndLeaves', other, fc.constantFrom('stays', 'logs off')) },
  { weight: 3, arbitrary: does('sneaks') },
  does('moves', fc.constantFrom('Vic', ...OTHERS), fc.constantFrom(...PUBLIC_SERVERS)),
  does('drops', other),
  does('relogs'),
  does('losesProxy'),
  does('gameWarps', other, fc.constantFrom(...PUBLIC_SERVERS)),
  does('gamePlays', fc.constantFrom('Vic', ...OTHERS)),
  does('gameReports', fc.boolean()),
  does('pluginShows', fc.constantFrom(undefined, 'vanish')),
);

/** Who leads, and whom that player brings in. */
const START = fc.constantFrom([], ['Vic', 'Pal'], ['Vic', 'Pal', 'Ada'], ['Pal', 'Vic'], ['Pal', 'Ada', 'Vic']);

class History {
  players = {};
  /** The players who have been in a party with Vic, and those whom only a prompt of his has reached. */
  fellows = new Set();
  prompted = new Set();
  /** A server is no longer his secret once a visible member has been called there. */
  secrets = [];
  calledTo = new Set();
  partyIds = new Set();
  readByClients = [];
  sneaks = 0;

  constructor(private net) {}

  async begin([leader, ...members], run) {
    const { net } = this;
    this.secrets = Array.from({ length: SECRET_SERVERS }, (_, i) => `secret-${run}-${i}`);
    const vic = { proxyId: 'p3', hidden: true, permissions: [...PERMISSIONS, 'quelea.staff'] };
    this.vic = await net.enter('Vic', vic);
    this.players.Vic = this.vic;
    await this.vic.types('/p admin hide on');
    for (const [i, each] of OTHERS.entries())
      this.players[each] = await net.enter(each, {
        proxyId: 'p1',
        permissions: PERMISSIONS,
        server: PUBLIC_SERVERS[(i + run) % 3],
      });
    // Members who follow at once would soon make all his servers known.
    if (run % 2) for (const each of OTHERS) await this.players[each].types('/p follow ask');
    this.events = await net.bot.listen();
    this.servers = new Map();
    for (const server of [...PUBLIC_SERVERS, ...this.secrets])
      this.servers.set(server, await net.bot.listen(`/v1/servers/${server}/parties`));
    await this.gameReports(false);
    for (const member of members) {
      await this.step(['types', leader, `invite ${member.toLowerCase()}`]);
      await this.step(['types', member, 'accept']);
    }
  }

  async types(who, text) {
    const answer = await this.players[who].command(`/p ${text}`);
    const [word, target] = text.split(' ');
    const invited =
      who === 'Vic' && word === 'invite' && OTHERS.find((each) => each.toLowerCase() === target.toLowerCase());
    if (invited) this.prompted.add(invited);
    if (who === 'Vic' && ['request', 'join'].includes(word) && this.players[target])
      for (const each of await this.net.membersWith(this.players[target])) this.prompted.add(each);
    return { [who]: [answer, await this.players[who].completes(`/p ${word} v`)] };
  }

  async invitesAndLeaves(target, then) {
    await this.types('Vic', `invite ${target}`);
    await this.types('Vic', 'leave');
    if (then === 'logs off') await this.vic.disconnects();
    await this.probe();
    const read = await this.types(target, 'deny');
    if (then === 'logs off') await this.relogs();
    return read;
  }

  async moves(who, server) {
    await this.players[who].movesTo(server);
    this.players[who].server = server;
  }

  async drops(who) {
    await this.players[who].disconnects();
    await this.probe();
    await this.players[who].logsIn();
  }

  async relogs() {
    const { vic } = this;
    await this.net.api.disconnect(vic, 'p3');
    await this.probe();
    vic.connectionId = crypto.randomUUID();
    await vic.logsIn({ connectionId: vic.connectionId });
    await vic.types('/p admin hide on');
  }

  /** His proxy knows nothing of the command by which he hid. */
  async losesProxy() {
    const { id, name, connectionId, server, permissions } = this.vic;
    await loseProxy(this.net, 'p3');
    await this.probe();
    await this.net.api.snapshot([{ id, name, connectionId, server, permissions }], 'p3');
  }

  async gameWarps(member, server) {
    const { body: party } = await this.net.bot.partyOf(this.players[member]);
    if (!party.id) return;
    for (const id of [this.vic.id, party.leaderId]) this.note(await this.net.bot.warp(party, { id }, { server }));
  }

  async gamePlays(who) {
    const [{ bot }, path] = [this.net, `/v1/players/${this.players[who].id}`];
    this.note(await bot.play(this.players[who], 'bedwars'));
    this.note(await bot.post(`${path}/play`, { game: 'full', wait: true }));
    for (const action of ['ticket/come', 'rejoin']) this.note(await bot.post(`${path}/${action}`));
  }

  async gameReports(hasBegun) {
    const present = Object.values(this.players).filter(({ server }) => server === 'bw-1');
    await this.net.bot.report('bw-1', [
      (hasBegun ? playing : open)('a', 8, present),
      open('b', 8),
      playing('c', 8, 8, 'full'),
    ]);
  }

  async pluginShows(source) {
    this.note(await this.net.bot.send('PUT', `/v1/players/${this.vic.id}/standing`, { hidden: false, source }));
  }

  /** A problem's `instance` is the caller's own path. */
  note({ body }) {
    this.readByClients.push(JSON.stringify({ ...body, instance: undefined }));
  }

  /** Everything that a client can ask. */
  async probe() {
    const [{ bot, api }, all] = [this.net, Object.values(this.players)];
    const { body: own } = await api.partyOf(this.vic);
    if (own.id) this.partyIds.add(own.id);
    for (const { name } of own.members ?? []) this.fellows.add(name);
    const answers = await Promise.all([
      ...all.flatMap((player) => [
        bot.partyOf(player),
        bot.invitesOf(player),
        bot.get(`/v1/players/${player.id}/ticket`),
      ]),
      ...[...this.partyIds].map((id) => bot.party({ id })),
      bot.lookUp({ ids: all.map(({ id }) => id) }),
      bot.lookUp({ names: ['vic', ...OTHERS] }),
      bot.get('/v1/games'),
    ]);
    for (const answer of answers) this.note(answer);
  }

  async step([what, ...details]) {
    const sneak = () => this.moves('Vic', this.secrets[this.sneaks++ % SECRET_SERVERS]);
    const answers = await (what === 'sneaks' ? sneak() : this[what](...details));
    await this.probe();
    const directives = await this.net.directives();
    for (const who of OTHERS) {
      for (const { server } of directives[who] ?? []) this.calledTo.add(server);
      if (this.fellows.has(who)) continue;
      const unknown = [...this.secretsLeft(), ...(this.prompted.has(who) ? [] : ['Vic', this.vic.id])];
      expectNone(unknown, JSON.stringify([answers?.[who], directives[who]]), who);
    }
    expectNone(this.secretsForClients(), this.readByClients.splice(0).join('\n'), 'a client');
  }

  secretsLeft = () => this.secrets.filter((server) => !this.calledTo.has(server));

  secretsForClients = () => ['Vic', this.vic.id, ...this.secretsLeft()];

  /** A party that visits every server marks the end of each stream. */
  async end() {
    const { net, events, servers } = this;
    const marker = await net.enter('Marker', { proxyId: 'p1' });
    const { body: party } = await net.api.create(marker);
    await expect.poll(() => events.text, { interval: 2 }).toContain(party.id);
    expectNone(this.secretsForClients(), events.text, 'the stream of events');
    for (const [server, stream] of servers) {
      await marker.movesTo(server);
      await expect.poll(() => stream.text, { interval: 2 }).toContain(party.id);
      const told = stream.events.filter((data) => !JSON.stringify(data).includes(party.id));
      expectNone(this.secretsForClients(), JSON.stringify(told), `the stream of ${server}`);
      if (this.secretsLeft().includes(server)) expect(told).toEqual([{ parties: [], holds: [] }]);
    }
  }

  async clear() {
    for (const stream of [this.events, ...this.servers.values()]) stream.close();
    for (const player of Object.values(this.players)) await this.net.api.leave(player);
    for (const proxyId of ['p1', 'p3']) await this.net.api.snapshot([], proxyId);
    await this.net.directives();
  }
}

const expectNone = (secrets, text, reader) =>
  expect(
    secrets.filter((secret) => text.includes(secret)),
    `${reader} reads ${text}`,
  ).toEqual([]);

test('whatever a hidden player does, nobody without the right learns their name, id or server', {
  timeout: 900_000,
}, async () => {
  const net = await withClients({ runsTimers: false });
  let [run, keptFromFellows] = [0, 0];

  const property = fc.asyncProperty(START, fc.array(action, { maxLength: 14, size: 'max' }), async (start, actions) => {
    const history = new History(net);
    try {
      await history.begin(start, run++);
      for (const each of actions) await history.step(each);
      await history.end();
      if (history.fellows.size > 1 && history.secretsLeft().includes(history.secrets[0]) && history.sneaks > 0)
        keptFromFellows++;
    } finally {
      await history.clear();
    }
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 30) });

  expect(keptFromFellows).toBeGreaterThan(4);
});
