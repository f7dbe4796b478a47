// The limit on how often one player may prompt another by typing.
import { waitBeforePromptMs, withPrompt } from '../../player/prompts.ts';
import { type Decision, refuseFor, withEffects } from '../decision.ts';
import type { Actor, Prompting, WithGuest } from '../parts.ts';

/** The actor invites the guest, or else the guest asks the party. */
type Prompt = Prompting & WithGuest & Partial<Actor>;

const waitMs = ({ now }: Decision, { promptTimes = {} }: Prompting) =>
  Math.max(0, ...Object.values(promptTimes).map((times) => waitBeforePromptMs(times, now)));

export const guards = {
  promptsTooOften: (decision: Decision, prompt: Prompting) => waitMs(decision, prompt) > 0,
};

export const changes = {
  countPrompts(decision: Decision, { promptTimes, actorId, guest }: Prompt) {
    if (!promptTimes) return decision;
    const times = new Map(Object.entries(promptTimes).map(([id, earlier]) => [id, withPrompt(earlier, decision.now)]));
    return withEffects(decision, { type: 'countPrompts', senderId: actorId ?? guest.id, times });
  },

  refuseUntilPromptIsFree: (decision: Decision, prompt: Prompt) =>
    refuseFor(decision, prompt.actorId ? 'prompt-cooldown' : 'party-was-prompted', waitMs(decision, prompt)),
};
