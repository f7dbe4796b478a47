// Polls an admin page, and updates the parts that are marked `data-live` in place, so that the focus and the scroll
// positions stay.
import morphdom from 'morphdom';

const EVERY_MS = 5000;

function hasSelectedText(part: Element): boolean {
  const selection = getSelection();
  return selection?.isCollapsed === false && part.contains(selection.anchorNode);
}

/** Says whether the page is up to date. */
async function refresh(): Promise<boolean> {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(EVERY_MS) });
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  const parts = page.querySelectorAll('[data-live]');
  const focused = document.activeElement as HTMLElement | null;
  for (const part of parts) {
    const old = [...document.querySelectorAll('[data-live]')].find(({ ariaLabel }) => ariaLabel === part.ariaLabel);
    if (old && !hasSelectedText(old)) morphdom(old, part);
  }
  // A row that has moved has lost the focus.
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
  return response.status < 500 && parts.length > 0;
}

setInterval(async () => {
  if (document.hidden) return;
  const isFresh = await refresh().catch(() => false);
  document.querySelector('#stale')?.toggleAttribute('hidden', isFresh);
}, EVERY_MS);
