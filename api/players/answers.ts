// What a sender reads about their own command.

import type { Outcome } from '../../actors/plans/decide.ts';
import { eventView } from '../../actors/records/views.ts';
import { merged } from '../../machines/immutable.ts';
import { audienceOf } from '../../machines/party/events.ts';
import { isRefusal, type Refusal, type RefusalCode, type RefusalReason } from '../../machines/party/refusals.ts';
import type { News } from '../../machines/queue/news.ts';
import { inWords } from './durations.ts';
import { joined, type Markup, type Value } from './markup/markup.ts';
import type { CommandSender } from './topic.ts';
import { narrate } from './topics.ts';
import type { MessageKey, Translator } from './translator.ts';

const secondsIn = (ms: number) => Math.ceil(ms / 1000);

export const wait = (say: Translator, ms: number): Markup => say.text('command.wait', { seconds: secondsIn(ms) });

/** A reason that is a problem code has the message `problem.<code>`. */
const MESSAGES = {
  'needs-moderator': 'command.not-moderator',
  'needs-stand-in': 'command.not-stand-in',
  'needs-permission': 'command.public.no-permission',
  'target-is-no-lower': 'command.kick.no-lower',
  'invite-is-not-own': 'command.revoke.not-own',
  'already-together': 'problem.already-in-party.own',
  'guest-is-in-a-party': 'problem.already-in-party.other',
  'must-leave-first': 'problem.already-in-party',
  'guest-is-banned': 'problem.party-banned.other',
  'no-room-for-guest': 'problem.party-full.own',
  'party-was-prompted': 'problem.prompt-cooldown.party',
  'no-seat-with-leader': 'command.go.no-seat',
  'reports-are-full': 'problem.too-many-reports.all',
  'others-are-first': 'problem.no-room',
  'needs-private-game': 'command.play.no-permission',
  'no-private-arena': 'command.play.not-private',
  'actor-leads': 'command.go.leader',
  'actor-is-hidden': 'command.play.hidden',
  'actor-is-on-the-way': 'command.warp.on-the-way',
} as const satisfies Record<Exclude<RefusalReason, RefusalCode>, MessageKey>;

const isCode = (reason: RefusalReason): reason is RefusalCode => !(reason in MESSAGES);

function refusalLine(say: Translator, { reason, retryAfterMs }: Refusal, name: Value): Markup {
  if (reason === 'join-request-cooldown' && retryAfterMs)
    return say.line('problem.join-request-cooldown.wait', { name, seconds: secondsIn(retryAfterMs) });
  if (reason === 'muted' && retryAfterMs) return say.line('problem.muted.for', { time: inWords(say, retryAfterMs) });
  // A typed command has no If-Match.
  if (reason === 'precondition-failed') return say.line('problem.unknown', { code: reason });
  return joined([
    say.line(isCode(reason) ? `problem.${reason}` : MESSAGES[reason], { name }),
    reason === 'must-leave-first' && say.text('command.accept.leave-first'),
    retryAfterMs !== undefined && wait(say, retryAfterMs),
  ]);
}

export const newsFor = ({ say, actorId: id, presence }: CommandSender, news: readonly News[]): Markup[] =>
  news
    .filter(({ playerIds }) => playerIds.includes(id))
    .flatMap((each) => narrate(each as never, { id, say, permissions: presence.permissions }));

export function answerTo(
  { say, actorId: id, presence }: Pick<CommandSender, 'say' | 'actorId' | 'presence'>,
  outcome: Outcome,
  typedName: Value = '',
): Markup[] {
  const name = outcome.subject?.name ?? typedName;
  if (isRefusal(outcome)) return [refusalLine(say, outcome, name)];
  const listener = {
    id,
    say,
    permissions: presence.permissions,
    typed: { name: typeof name === 'string' ? name : '' },
  };
  return outcome.events
    .filter((event) => audienceOf(event).includes(id))
    .flatMap((event) => narrate(merged(eventView(event, outcome.now), { cause: event.cause }), listener));
}
