// Loads the real page once the replica has its store again. Polling that page would use up the staff page's notice.
setInterval(async () => {
  const health = await fetch(new URL('/health', location.origin)).catch(() => undefined);
  if (health?.ok) location.reload();
}, 5000);
