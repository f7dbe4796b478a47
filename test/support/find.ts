import { findProgram, STORE_SERVER } from '../../infra/embedded-store/find-program.ts';

export const findChromium = () =>
  findProgram({
    commands: process.env.CHROMIUM ? [process.env.CHROMIUM] : ['chromium', 'chromium-browser', 'google-chrome'],
    apt: { packages: ['chromium', 'fonts-dejavu-core'], binary: 'usr/lib/chromium/chromium', name: 'chromium' },
    advice: 'Install Chromium, or set CHROMIUM to the path of Chrome.',
  });

/** Dragonfly, Valkey or Redis: the one that `QUELEA_TEST_STORE` names, or else the one that `quelea dev` would run. */
export const findStore = async () => process.env.QUELEA_TEST_STORE || findProgram(STORE_SERVER);

/** For the tests that are about Redis itself, whichever store the others run on. */
export const findRedis = () => findProgram({ ...STORE_SERVER, commands: ['valkey-server', 'redis-server'] });
