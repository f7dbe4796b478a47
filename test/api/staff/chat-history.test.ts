import { expect, test } from 'vitest';
import { outcome } from '../../support/client.ts';
import { ada, bo, cy, network } from '../../support/network.ts';
import { STAFF, stage } from '../players/stage.ts';

const MINUTE_MS = 60_000;
const messagesAt = async (api, path) => (await api.get(`/v1/staff/${path}`)).body.map(({ message }) => message);

test('a flood is refused for its sender alone, in any party and by any route, and pushes no line out', async () => {
  const { partyOf, api, advance, heard } = await stage({}, { runsTimers: false });
  const [victim, troll] = await partyOf('Ada', 'Troll');
  const { body: party } = await api.partyOf(troll);
  await troll.types('/pc insult');
  await victim.types('/pc reply');
  let dots = 0;
  while (dots < 300 && (await outcome(api.chat(party, troll, { message: '.' }))) === 202) dots++;
  await heard();

  expect(dots).toBeOneOf([199, 200, 201, 202]);
  const long = 'я'.repeat(256);
  const { status, body, headers } = await api.chat(party, troll, { message: long });
  expect([status, body.code, Number(headers.get('retry-after'))]).toEqual([429, 'chat-flood', expect.closeTo(15, -1)]);
  await victim.types('/pc still here');
  expect((await heard()).Troll).toEqual(['| Party Ada: still here']);
  expect(await messagesAt(api, `parties/${party.id}/chat`)).toEqual([
    'insult',
    'reply',
    ...Array(dots).fill('.'),
    'still here',
  ]);

  await troll.types('/p leave');
  await troll.types('/p create');
  expect(await troll.types(`/pc ${long}`)).toEqual([
    expect.stringMatching(/^Your message was not sent: you have written a lot in a short time. Try again in \d+ s.$/),
  ]);
  advance(20_000);
  expect(await troll.types(`/pc ${long}`)).toEqual([]);
});

test('a line is kept for an hour, and is deleted with the first line after that', async () => {
  const net = await network({}, { runsTimers: false });
  const { api, redis, keys } = net;
  const party = await net.party(ada, bo);
  for (const message of ['1', '2', '3']) await api.chat(party, ada, { message });
  net.advance(40 * MINUTE_MS);
  await api.chat(party, ada, { message: 'later' });
  net.advance(20 * MINUTE_MS);

  for (const path of [`parties/${party.id}/chat`, `players/${ada.id}/chat`, `players/${bo.id}/conversation`])
    expect(await messagesAt(api, path)).toEqual(['later']);
  await api.chat(party, ada, { message: 'and <now>' });
  expect(await redis.llen(keys.chat(party.id))).toBe(2);
  expect(await redis.pttl(keys.chat(party.id))).toBeCloseTo(3_590_000, -4.4);
});

test('staff read what was said to a player, from party to party, and not what was said after they left', async () => {
  const { partyOf, enter, api } = await stage();
  const [[ada, troll, quiet], [cy], mia] = [
    await partyOf('Ada', 'Troll', 'Quiet'),
    await partyOf('Cy'),
    await enter('Mia', STAFF),
  ];
  await ada.types('/pc bait');
  await troll.types('/pc insult');
  await ada.types('/pc reply');
  await troll.types('/p leave');
  await ada.types('/pc gone at last');
  await cy.types('/p invite Troll');
  await troll.types('/p accept');
  await cy.types('/pc welcome');

  expect((await mia.types('/p admin chat Troll')).map((line) => line.split(' ago ').at(-1))).toEqual([
    'Party chat with Troll in the last 1 h:',
    'Ada: bait',
    'Troll: insult',
    'Ada: reply',
    '| In another party:',
    'Cy: welcome',
  ]);
  expect(await messagesAt(api, `players/${troll.id}/conversation`)).toEqual(['bait', 'insult', 'reply', 'welcome']);
  expect(await messagesAt(api, `players/${troll.id}/chat`)).toEqual(['insult']);
  expect(await messagesAt(api, `players/${quiet.id}/conversation`)).toEqual([
    'bait',
    'insult',
    'reply',
    'gone at last',
  ]);
});

test('lines are found after any number of further parties', async () => {
  const net = await network({}, { size: 1 });
  const { api } = net;
  await api.chat(await net.party(ada, bo), bo, { message: 'insult' });
  for (let i = 0; i < 120; i++) {
    await api.leave(bo);
    await api.chat((await api.create(bo)).body, bo, { message: '.' });
  }
  expect(await messagesAt(api, `players/${bo.id}/conversation`)).toEqual(['insult', ...Array(120).fill('.')]);
});

test('long chat comes in pages of 1,000 over REST, without a gap or a repeat', { timeout: 90_000 }, async () => {
  const net = await network({ QUELEA_CHAT_ALLOWANCE: '2000' }, { size: 1 });
  const party = await net.party(ada, bo, cy);
  const sent = Array.from({ length: 1100 }, (_, i) => `${i}`);
  for (const message of sent) await net.api.chat(party, message === '7' ? bo : ada, { message });

  for (const path of [`parties/${party.id}/chat`, `players/${cy.id}/conversation`]) {
    const { body: latest } = await net.api.get(`/v1/staff/${path}`);
    expect(latest.map(({ message }) => message)).toEqual(sent.slice(100));
    expect(await messagesAt(net.api, `${path}?before=${latest[0].id}`)).toEqual(sent.slice(0, 100));
  }
  expect(await messagesAt(net.api, `players/${bo.id}/chat`)).toEqual(['7']);
  expect(await outcome(net.api.get(`/v1/staff/parties/${party.id}/chat?before=noon`))).toBe('validation-failed');
});
