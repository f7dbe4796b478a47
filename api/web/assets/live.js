// Polls the page and replaces the parts marked `data-live`. The search box and any selected text are left alone.
const EVERY_MS = 5000;

async function refresh() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(EVERY_MS) });
  if (!response.ok && response.status !== 503) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  for (const part of page.querySelectorAll('[data-live]')) {
    const old = document.querySelector(`[data-live][aria-label="${part.getAttribute('aria-label')}"]`);
    const isSelected = !getSelection().isCollapsed && old?.contains(getSelection().anchorNode);
    if (!isSelected) old?.replaceWith(part);
  }
  return response.ok;
}

setInterval(async () => {
  if (document.hidden) return;
  document.querySelector('#stale').hidden = await refresh().catch(() => false);
}, EVERY_MS);
