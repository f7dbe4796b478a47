import { expect, test } from 'vitest';
import { outcome } from '../support/client.ts';
import { ada, bo, cy, network } from '../support/network.ts';

test('a read answers 304 while If-None-Match names the version', async () => {
  const net = await network();
  const party = await net.party(ada, bo);

  for (const read of [(headers) => net.api.party(party, headers), (headers) => net.api.partyOf(bo, headers)]) {
    for (const tag of ['"2"', 'W/"2"', '"1", "2"', '*']) {
      const { status, headers, body } = await read({ 'if-none-match': tag });
      expect([status, headers.get('etag'), body]).toEqual([304, '"2"', undefined]);
    }
    for (const tag of ['"1"', '2', '"22"']) expect(await outcome(read({ 'if-none-match': tag }))).toBe(200);
  }
});

test("a tag from a player's previous party never gives 304, even after a reconnect", async () => {
  const net = await network();
  await net.party(ada, bo);
  await net.api.disconnect(bo);
  const next = await net.party(cy, bo);

  // Cache-Control as a plain client sends it, so that Express would be tempted.
  const stale = await net.api.partyOf(bo, { 'if-none-match': '"2"', 'cache-control': 'max-age=0' });
  expect(stale).toMatchObject({ status: 200, body: { id: next.id, version: 2 } });
  await net.api.setPublic(next, cy, { public: true });
  expect(await outcome(net.api.partyOf(bo, { 'if-none-match': '"3"' }))).toBe(304);
});

test('If-Match lets a command run only at a version that a strong tag names', async () => {
  const net = await network();
  const party = await net.party(ada, bo);
  const warpIf = (tag) => outcome(net.api.warp(party, ada, { server: 'game-1' }, { 'if-match': tag }));

  for (const tag of ['"2"', '"7", "2"', '*']) expect(await warpIf(tag)).toBe(202);
  for (const tag of ['"1"', 'W/"2"', '2', '"02"', 'nonsense']) expect(await warpIf(tag)).toBe('precondition-failed');
});

test.each(['kick', 'promote', 'disband', 'setPublic', 'approve', 'reject'])(
  '%s at a stale version changes nothing',
  async (command) => {
    const net = await network();
    const party = await net.party(ada, bo);
    const body = { targetId: bo.id, public: true, requesterName: 'Bo' };

    expect(await outcome(net.api[command](party, ada, body, { 'if-match': '"1"' }))).toBe('precondition-failed');
    expect((await net.api.party(party)).body).toEqual(party);
  },
);
