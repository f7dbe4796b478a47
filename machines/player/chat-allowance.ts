// No line leaves the chat history early, so the history is bounded by what each player may add to it: a token bucket.
// The allowance is the sender's own. One for the whole party would let a troll use it up, and so silence the others.
import { type Refusal, refusal } from '../party/refusals.ts';
import type { Rules } from '../party/rules.ts';

/** An allowance that is used up comes back, little by little, in this time. */
export const REFILL_MS = 15 * 60_000;
const BYTES_PER_LINE = 128;

const utf8 = new TextEncoder();

/** How many lines a message counts as. */
export const weightOf = (message: string): number =>
  Math.max(Math.ceil(utf8.encode(message).length / BYTES_PER_LINE), 1);

/** `fullAt` is when the sender's allowance will be whole again. Gives that time after one more message. */
export function spend(fullAt: number, message: string, { chatAllowance }: Rules, now: number): number | Refusal {
  // A time that is further away than a whole refill was stored before the clock went back.
  const usedMs = fullAt > now + REFILL_MS ? 0 : Math.max(fullAt - now, 0);
  const nextMs = usedMs + Math.floor((weightOf(message) * REFILL_MS) / chatAllowance);
  return nextMs > REFILL_MS ? { ...refusal('chat-flood'), retryAfterMs: nextMs - REFILL_MS } : now + nextMs;
}
