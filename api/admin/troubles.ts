// What in the state of the network needs an operator.
import { OVERDUE_MS } from '../health.ts';
import type { Overview } from './overview.ts';
import { exactly, roughly } from './time-spans.ts';

const FILLING_FROM = 0.75;
const FRESH_INCIDENT_MS = 3_600_000;

export interface Trouble {
  readonly text: string;
  /** A button, and the path that it posts to. */
  readonly remedy?: readonly [label: string, path: string];
}

export function* troublesIn({
  now,
  timeoutMs,
  memory,
  proxies,
  servers,
  timers,
  incidents,
  games,
  clashes,
}: Overview): Generator<Trouble> {
  if (memory.isFull) yield { text: 'The store is full, and refuses logins, invites and chat. Give it more memory.' };
  else if ((memory.share ?? 0) >= FILLING_FROM)
    yield { text: 'The store is filling up. At 90% it refuses logins, invites and chat.' };

  const limit = exactly(timeoutMs);
  for (const { proxyId, silentMs, isSilent, isDead, players } of proxies) {
    const end =
      silentMs < timeoutMs
        ? `At ${limit}, its players are disconnected`
        : 'Its players stay while the fault may be on our side';
    if (isDead && players > 0)
      yield {
        text: `Proxy ${proxyId} counts as dead. Its players are being disconnected, and so many are left: ${players}.`,
      };
    else if (isSilent && players > 0)
      yield { text: `Proxy ${proxyId} has been silent for ${roughly(silentMs)}. ${end}: ${players}.` };
  }
  for (const { name, proxyIds } of clashes)
    yield {
      text: `${proxyIds.length} proxies run under the name ${name}: ${proxyIds.join(', ')}. Give each its own proxy-id.`,
    };
  for (const { name, status, silentMs, isSilent } of servers) {
    const end =
      status === 'silent'
        ? 'It gets no players, and its matches stay protected while the fault may be on our side'
        : `At ${limit}, it gets no more players`;
    if (isSilent) yield { text: `Game server ${name} has been silent for ${roughly(silentMs)}. ${end}.` };
    if (status === 'skipped')
      yield {
        text: `Game server ${name} has turned several parties away, and is skipped until a player gets in. Check that it is up, and that all proxies know it by that name.`,
      };
  }

  for (const { game, arenas, waitingPlayers } of games)
    if (arenas === 0 && waitingPlayers > 0)
      yield { text: `No server offers ${game}. Players who wait for it: ${waitingPlayers}.` };

  for (const { kind, isPaused, overdueMs, failed } of timers) {
    if (isPaused)
      yield { text: `The ${kind} timers are paused.`, remedy: ['Resume them', `/admin/timers/${kind}/resume`] };
    else if (overdueMs > OVERDUE_MS)
      yield { text: `The ${kind} timers are ${roughly(overdueMs)} overdue. See the replicas' logs.` };
    if (failed > 0)
      yield {
        text: `Some ${kind} timers were given up: ${failed}.`,
        remedy: ['Try them again', `/admin/timers/${kind}/retry`],
      };
  }
  for (const { at, text } of incidents.filter((each) => !each.isOver && now - each.at < FRESH_INCIDENT_MS).slice(0, 3))
    yield { text: `${roughly(now - at)} ago: ${text}` };
}
