// Rate limit on the prompts, such as invites, that one player's typed commands send to another, across all parties.

export const PROMPT_WINDOW_MS = 60_000;
const PROMPTS_PER_WINDOW = 3;

export const WAIT_AFTER_DECLINE_MS = 60_000;

/** How long the sender must wait. `times` holds the times of the latest prompts, oldest first. */
export const waitBeforePromptMs = (times: readonly number[], now: number): number =>
  times.length < PROMPTS_PER_WINDOW ? 0 : Math.max((times.at(-PROMPTS_PER_WINDOW) ?? 0) + PROMPT_WINDOW_MS - now, 0);

export const withPrompt = (times: readonly number[], now: number): number[] =>
  [...times, now].slice(-PROMPTS_PER_WINDOW);
