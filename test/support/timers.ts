/** Gives every upcoming timer its own job, as the jobs of their periods would. */
export async function setUpcoming({ timers }) {
  for (const { data } of await timers.queues.upcoming.getDelayed()) await timers.setUpcoming(data.subject);
}

/** Fires all timers of these kinds now, whenever they are due. */
export async function fireTimers(replica, ...kinds) {
  await setUpcoming(replica);
  await Promise.all(kinds.map((kind) => replica.timers.queues[kind].promoteJobs()));
}
