import { openPage, rowsOf } from '../../support/browser.ts';

export const regionOf = (page, name) => page.getByRole('region', { name, exact: true });
export const troublesOn = (page) => regionOf(page, 'Trouble').locator('.bad').allInnerTexts();
export const openAdmin = (url, path = '') => openPage(`${url}/admin${path}`, { hasMovableClock: true });

/** Skips the five seconds until the page next refreshes itself. */
export const refresh = (page) => Promise.all([page.waitForResponse(page.url()), page.clock.fastForward(5000)]);

export const follow = (page, locator) => Promise.all([page.waitForEvent('load'), locator.click()]);

export const withoutTimes = (text) => text.replaceAll(/\d+ (s|min)\b/g, 'a while');

/** Without the row of the columns' names. */
export const rowsIn = async (part) => (await rowsOf(part)).slice(1).map(withoutTimes);

/** The texts in this part that are broken over lines in the middle of a word of up to 16 letters. */
export const brokenWordsIn = (part) =>
  part.evaluate((root) => {
    const [walker, broken] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode())
      for (const { 0: word, index } of walker.currentNode.data.matchAll(/\b(?<![-\w])\w{2,16}(?![-\w])/g)) {
        const range = new Range();
        range.setStart(walker.currentNode, index);
        range.setEnd(walker.currentNode, index + word.length);
        if (new Set([...range.getClientRects()].map(({ y }) => y)).size > 1) broken.push(word);
      }
    return broken;
  });
