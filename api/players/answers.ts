// What a typist reads about their own command.
import type { Outcome } from '../../actors/plans/party-plans.ts';
import { eventView } from '../../actors/records/views.ts';
import { audienceOf } from '../../machines/party/events.ts';
import { isRefusal, type Refusal } from '../../machines/party/refusals.ts';
import { joined, type Markup } from './markup/markup.ts';
import type { Typist } from './topic.ts';
import { narrate } from './topics.ts';
import type { Translator } from './translator.ts';

export const wait = (say: Translator, ms: number): Markup =>
  say.text('command.wait', { seconds: Math.ceil(ms / 1000) });

function refusal(say: Translator, { refused: code, retryAfterMs }: Refusal): Markup {
  // A typed command has no If-Match.
  if (code === 'precondition-failed') return say.line('problem.unknown', { code });
  return joined([say.line(`problem.${code}`), retryAfterMs !== undefined && wait(say, retryAfterMs)]);
}

/** `name` is the one that they typed, if any. */
export function answerTo({ tx, say, actorId: id, presence }: Typist, outcome: Outcome, name: string): Markup[] {
  if (isRefusal(outcome)) return [refusal(say, outcome)];
  const listener = { id, say, permissions: presence.permissions, typed: { name } };
  return tx.decidedEvents
    .filter(([event]) => audienceOf(event).includes(id))
    .flatMap(([event, origin]) => narrate({ ...eventView(event, tx.now), ...origin }, listener));
}
