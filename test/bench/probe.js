// Loaded into each measured process, to say what that has used.
process.on('disconnect', () => process.exit(1));
process.on('message', (question) => {
  if (question === 'memory') globalThis.gc();
  const { user, system } = process.cpuUsage();
  process.send({ cpuUs: user + system, ...process.memoryUsage() });
});
