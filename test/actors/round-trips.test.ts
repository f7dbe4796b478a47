// What commands declare ahead of time saves round trips to the store, and changes no result.
import { expect, test } from 'vitest';
import { isBefore } from '../../infra/event-log.ts';
import { open, withGames } from '../api/games/arenas.ts';

async function counting() {
  const net = await withGames({}, { size: 1, runsTimers: false });
  const [{ store, streams, dispatcher }] = net.replicas;
  let trips = 0;
  for (const method of ['open', 'commit']) {
    const send = store[method].bind(store);
    store[method] = (...args) => ++trips && send(...args);
  }
  async function hintsAreLearnt() {
    const end = await streams.log.end();
    await expect.poll(() => isBefore(streams.log.position, end), { interval: 2 }).toBe(false);
  }
  async function tripsOf(act) {
    await Promise.all([hintsAreLearnt(), net.served()]);
    trips = 0;
    await act();
    return trips;
  }
  // The first job of a kind makes BullMQ load its script, so its commit runs again.
  const [first] = await net.partyOf('First', 'Second');
  await first.movesTo('survival');
  await net.report('game-1', open('a', 8));
  await first.types('/party play bedwars');
  return { ...net, tripsOf, hintsAreLearnt, hints: dispatcher.hints };
}

test('the everyday commands take two round trips, and one more for a name, a move context or an arena', async () => {
  const { enter, tripsOf } = await counting();
  const [ada, bo, cy] = [await enter('Ada'), await enter('Bo'), await enter('Cy')];

  expect({
    login: await tripsOf(() => enter('Di')),
    invite: await tripsOf(() => ada.types('/party Bo')),
    accept: await tripsOf(() => bo.types('/party accept Ada')),
    chat: await tripsOf(() => bo.types('/party chat hi')),
    list: await tripsOf(() => bo.types('/party list')),
    leaderMoves: await tripsOf(() => ada.movesTo('lobby-2')),
    memberArrives: await tripsOf(() => bo.movesTo('lobby-2')),
    play: await tripsOf(() => ada.types('/party play bedwars')),
    playAlone: await tripsOf(() => cy.types('/party play bedwars')),
  }).toEqual({
    login: 2,
    invite: 3,
    accept: 2,
    chat: 2,
    list: 2,
    leaderMoves: 3,
    memberArrives: 2,
    play: 4,
    playAlone: 4,
  });
});

test('a wrong hint neither misleads a command nor leaves the other party locked', async () => {
  const { partyOf, hints, heard, redis, keys, hintsAreLearnt } = await counting();
  const [[ada], [cy]] = [await partyOf('Ada', 'Bo'), await partyOf('Cy', 'Di')];
  await Promise.all([heard(), hintsAreLearnt()]);
  const wrong = hints.partyOf(cy.id);
  hints.partyOf = () => wrong;

  await ada.types('/party chat hi');

  expect(await redis.exists(keys.lock(wrong.partyId))).toBe(0);
  expect(Object.keys(await heard()).sort()).toEqual(['Ada', 'Bo']);
});

test('a command does not wait for a hinted lock that it turns out not to need, and leaves it to its holder', async () => {
  const { partyOf, hints, redis, keys, hintsAreLearnt } = await counting();
  const [ada] = await partyOf('Ada', 'Bo');
  await hintsAreLearnt();
  const lock = keys.lock(hints.partyOf(ada.id).partyId);
  await redis.set(lock, 'another replica');

  await ada.movesTo('lobby-1');

  expect(await redis.get(lock)).toBe('another replica');
});

test('what was read while a hinted lock was busy is read again under the lock', async () => {
  const { partyOf, hints, redis, keys, hintsAreLearnt, replicas, heard } = await counting();
  const [ada, bo] = await partyOf('Ada', 'Bo');
  await Promise.all([heard(), hintsAreLearnt()]);
  const [lock, { store }] = [keys.lock(hints.partyOf(ada.id).partyId), replicas[0]];
  await redis.set(lock, 'another replica');
  const send = store.open;
  store.open = async (...args) => {
    store.open = send;
    const opened = await send(...args);
    await redis.del(lock);
    await redis.hset(keys.preferences(bo.id), `ignore:${ada.id}`, 'Ada');
    return opened;
  };

  await ada.types('/party chat anybody there?');

  expect(Object.keys(await heard())).toEqual(['Ada']);
});

test('hints follow players in and out of parties, and end with them', async () => {
  const { partyOf, hints, hintsAreLearnt } = await counting();
  const [ada, bo, cy] = await partyOf('Ada', 'Bo', 'Cy');
  const known = () => hintsAreLearnt().then(() => [ada, bo, cy].map(({ id }) => hints.partyOf(id)?.memberIds.length));
  expect(await known()).toEqual([3, 3, 3]);
  await cy.types('/party leave');
  expect(await known()).toEqual([2, 2, undefined]);
  await ada.types('/party disband');
  expect(await known()).toEqual([undefined, undefined, undefined]);
});

test('no invite is committed without its timer', async () => {
  const { enter, api, replicas } = await counting();
  const [ada, bo] = [await enter('Ada'), await enter('Bo')];
  replicas[0].timers.queues.invite.add = () => Promise.reject(new Error('Connection is closed.'));

  const { status } = await api.post('/v1/parties/invites', { actorId: ada.id, targetName: 'Bo' });

  expect(status).toBe(503);
  await expect.poll(async () => (await api.invitesOf(bo)).body).toEqual([]);
});
