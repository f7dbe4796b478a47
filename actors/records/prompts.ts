// For a minute: when one player has prompted another by typing, and that the other has declined.
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { PROMPT_WINDOW_MS, WAIT_AFTER_DECLINE_MS } from '../../machines/player/prompts.ts';
import { readEach, readNumber, readOf } from './reads.ts';

const timesIn = (reply: unknown) => (typeof reply === 'string' ? reply.split(',').map(Number) : []);

/** By the id of the prompted player. */
export const readPromptTimes = (senderId: string, playerIds: readonly string[]) =>
  readEach(playerIds, (id) => readOf((keys) => ['GET', keys.prompts(senderId, id)], timesIn));

export const countPrompts = (
  keys: Keys,
  { senderId, times }: { senderId: string; times: ReadonlyMap<string, number[]> },
) => [...times].map(([id, each]): Op => ['SET', keys.prompts(senderId, id), each.join(), 'PX', `${PROMPT_WINDOW_MS}`]);

export const readDeclinedUntil = (inviterId: string, targetId: string) =>
  readNumber((keys) => ['GET', keys.declined(inviterId, targetId)]);

export function noteDecline(keys: Keys, decline: { inviterId: string; targetId: string; until: number }): Op {
  const key = keys.declined(decline.inviterId, decline.targetId);
  return ['SET', key, `${decline.until}`, 'PX', `${WAIT_AFTER_DECLINE_MS}`];
}
