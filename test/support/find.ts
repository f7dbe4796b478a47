import { findProgram, STORE_SERVER } from '../../infra/embedded-store/find-program.ts';

export const findChromium = () =>
  findProgram({
    commands: process.env.CHROMIUM ? [process.env.CHROMIUM] : ['chromium', 'chromium-browser', 'google-chrome'],
    apt: { packages: ['chromium', 'fonts-dejavu-core'], binary: 'usr/lib/chromium/chromium', name: 'chromium' },
    advice: 'Install Chromium, or set CHROMIUM to the path of Chrome.',
  });

/** Tests that configure their store do so in Redis's words. */
export const findRedis = () => findProgram({ ...STORE_SERVER, commands: ['valkey-server', 'redis-server'] });
