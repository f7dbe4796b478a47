import { expect, onTestFinished, test } from 'vitest';
import { EmbeddedStore } from '../../infra/embedded-store/embedded-store.ts';
import { connect } from '../../infra/redis.ts';
import { ownStore } from '../support/own-store.ts';

test('the embedded store answers those who know its password, and nobody else', async () => {
  const store = await ownStore();
  const owner = connect(store.uri);
  const stranger = connect(`redis://127.0.0.1:${store.port}`);
  onTestFinished(() => {
    owner.disconnect();
    stranger.disconnect();
  });

  expect(await owner.ping()).toBe('PONG');
  await expect(stranger.ping()).rejects.toThrow(/NOAUTH/);
});

test('a stopped store leaves no process', async () => {
  const store = await EmbeddedStore.start();
  const { pid } = store;
  await store.stop();

  expect(() => process.kill(pid, 0)).toThrow(/ESRCH/);
});

test('a server that will not start is reported with what it said', async () => {
  await expect(ownStore({ config: ['no-such-directive yes'], flags: ['--no-such-directive'] })).rejects.toThrow(
    /did not start[\s\S]*no-such-directive/,
  );
});
