import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, inject, onTestFinished, TestRunner } from 'vitest';

export const rowsOf = async (region) =>
  (await region.getByRole('row').allInnerTexts()).map((row) => row.trim().replaceAll(/\s+/g, ' '));

/** With `SCREENSHOTS` set to a folder, for a person to look at. */
export const shoot = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });

const browsers = new WeakMap();

/** One Chromium for the tests of a file, since starting it takes longer than many of them. */
async function launchFor(file, executablePath) {
  const folder = await mkdtemp(join(tmpdir(), 'quelea-test-'));
  let browser;
  // Vitest's `afterAll` cannot be called while a test runs.
  TestRunner.getSuiteHooks(file).afterAll.push(async () => {
    await browser?.close();
    await rm(folder, { recursive: true, force: true });
  });
  // An unpacked Chromium has its fonts beside it, on a machine that may have none.
  const fonts = `<dir>${dirname(executablePath)}/usr/share/fonts</dir><cachedir>${folder}</cachedir>`;
  await writeFile(
    join(folder, 'fonts.conf'),
    `<fontconfig><include ignore_missing="yes">/etc/fonts/fonts.conf</include>${fonts}</fontconfig>`,
  );

  browser = await chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
    ],
    env: { ...process.env, FONTCONFIG_FILE: join(folder, 'fonts.conf') },
  });
  return browser;
}

/**
 * A page in headless Chromium, with cookies, storage and a cache of its own. The test fails if the page throws, or so
 * much as tries to reach another host. With `hasMovableClock`, the test can move the page's time on with `page.clock`.
 */
export async function openPage(url, { hasMovableClock, ...options } = {}) {
  const [executablePath, { file, context: test }] = [inject('chromium'), TestRunner.getCurrentTest()];
  if (!executablePath) test.skip('There is no Chromium');
  if (!browsers.has(file)) browsers.set(file, launchFor(file, executablePath));
  const browser = await browsers.get(file);

  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
  const faults = [];
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  if (hasMovableClock) await context.clock.install();
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
  page.on(
    'request',
    (request) => /^https?:\/\/(?!127\.0\.0\.1:|localhost:)/.test(request.url()) && faults.push(request.url()),
  );
  await page.goto(url);
  return page;
}

/** Shoots the page at a phone's width too, where nothing may stick out sideways. */
export async function fitsAPhone(page, name) {
  const size = page.viewportSize();
  await shoot(page, name);
  await page.setViewportSize({ width: 390, height: 800 });
  await shoot(page, `${name}-phone`);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await page.setViewportSize(size);
}
