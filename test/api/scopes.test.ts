import { expect, onTestFinished, test } from 'vitest';
import { copyOfDocument } from '../../api/document.ts';
import { readSettings } from '../../infra/settings/settings.ts';
import { clientFor, outcome } from '../support/client.ts';
import { bearer, startIssuer } from '../support/issuer.ts';
import { ada, bo, network } from '../support/network.ts';

const secretOf = (name) => name.padEnd(32, '!');
const QUELEA_API_KEYS = ['proxies', 'Discord', 'bedwars', 'panel'].map((name) => `${name}:${secretOf(name)}`).join();

async function limited(env) {
  const net = await network(
    { QUELEA_API_KEYS, QUELEA_CLIENT_SCOPES: ' discord : READ, bedwars:read+game, panel:staff', ...env },
    { mode: 'serve', size: 1, headers: bearer(secretOf('proxies')) },
  );
  const [{ url }] = net.replicas;
  return { ...net, url, as: (name) => clientFor([url], bearer(secretOf(name))) };
}

/** Unknown fields are ignored, so this passes for most bodies. */
const BODY = {
  ...{ leaderId: ada.id, actorId: ada.id, targetId: bo.id, name: 'Ada', targetName: 'Bo', requesterName: 'Bo' },
  ...{ server: 'game-1', message: 'hi', line: '/p', public: true, role: 'member', reason: 'refused' },
  ...{ invites: 'on', follow: 'on', ignored: [], by: 'Mia', hidden: false, game: 'duel', arenas: [], digest: 0 },
};

const READ = [
  'getParty',
  'getPartyOfPlayer',
  'listInvites',
  'streamEvents',
  'lookUpPlayers',
  'listGames',
  'getGame',
  'getTicket',
  'streamServerParties',
];
const DRAIN = ['drainServer', 'undrainServer'];
const STAFF = [
  'FindPlayer',
  'ChatOfPlayer',
  'ChatOfParty',
  'Spy',
  'Remove',
  'Disband',
  'Mute',
  'Unmute',
  'Hide',
  'Erase',
  'Audit',
  'Conversation',
  'ListReports',
  'ReadReport',
  'CloseReport',
].map((name) => `staff${name}`);

test.each([
  ['Discord', READ],
  [
    'bedwars',
    [
      ...READ,
      'warp',
      'setStanding',
      'play',
      'cancelTicket',
      'comeAlong',
      'rejoin',
      'reportArenas',
      'withdrawArenas',
      ...DRAIN,
    ],
  ],
  ['panel', [...STAFF, ...DRAIN]],
  ['proxies', undefined],
])('of all operations, %s may call exactly its own, and is told the scope of the others', async (name, expected) => {
  const { url } = await limited();
  const [all, allowed] = [[], []];
  for (const [path, methods] of Object.entries(copyOfDocument().paths).filter(([path]) => path.startsWith('/v1/'))) {
    for (const [method, { operationId, requestBody, 'x-scope': scope }] of Object.entries(methods)) {
      const response = await fetch(
        `${url}${path.replace(/\{(reportId|game)\}/, '1').replaceAll(/\{\w+\}/g, ada.id)}?line=x&player=x`,
        {
          method: method.toUpperCase(),
          headers: { ...bearer(secretOf(name)), 'content-type': 'application/json' },
          body: requestBody && JSON.stringify(['replaceProxyPlayers', 'reportBatch'].includes(operationId) ? [] : BODY),
        },
      );
      const { code, detail } = response.ok ? ((await response.body?.cancel()) ?? {}) : await response.json();
      expect(code, operationId).not.toBe('validation-failed');
      all.push(operationId);
      if (code === 'forbidden')
        expect(detail).toBe(`This client lacks the scope \`${[scope].flat().join('` or `')}\`.`);
      else allowed.push(operationId);
    }
  }
  expect(allowed.sort()).toEqual((expected ?? all.filter((id) => !STAFF.includes(id))).toSorted());
});

test("a reader's stream has no chat, also where it resumes", async () => {
  const net = await limited();
  const party = await net.party(ada, bo);
  const [all, read] = [await net.api.listen(), await net.as('Discord').listen()];
  const { position } = read;

  await net.api.chat(party, ada, { message: 'secret' });
  await net.api.leave(bo);

  await all.shows('party.chat', 'party.left');
  await read.shows('party.left');
  await (await net.as('bedwars').listen('/v1/events', { 'last-event-id': position })).shows('party.left');
});

test("a reader cannot take the place where a proxy's stream is to resume", async () => {
  const { as, redis, keys } = await limited();
  await redis.set(keys.resume('p1'), '1-1');
  await as('Discord').listen('/v1/events?proxyId=p1');
  expect(await redis.get(keys.resume('p1'))).toBe('1-1');
});

test('a token is limited by its client id', async () => {
  const issuer = await startIssuer();
  onTestFinished(issuer.stop);
  const { url } = await limited({ ...issuer.env, QUELEA_CLIENT_SCOPES: 'urn:panel:read' });
  const beat = async (azp) => outcome(clientFor([url], bearer(await issuer.token({ azp }))).heartbeat());
  expect([await beat('urn:Panel'), await beat('proxies')]).toEqual(['forbidden', 204]);
});

test.each([
  ['discord', 'client:scope'],
  ['discord:', 'client:scope'],
  ['discord:reed', 'one of read, game, proxy, staff'],
  ['discord:read,game', 'client:scope'],
  ['discord:read, Discord:game', 'no client twice'],
  ['discrod:read', 'name only keys of QUELEA_API_KEYS, not "discrod"'],
])('QUELEA_CLIENT_SCOPES=%s stops start-up', (QUELEA_CLIENT_SCOPES, cause) =>
  expect(() => readSettings({ QUELEA_API_KEYS, QUELEA_CLIENT_SCOPES }, 'serve')).toThrow(cause),
);
