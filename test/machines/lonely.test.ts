import { test } from 'vitest';
import {
  accept,
  ada,
  at,
  bo,
  chat,
  disbanded,
  given,
  invite,
  inviteEnded,
  leave,
  ledBy,
  makePublic,
  under,
} from './given.ts';

const MINUTE = 60_000;
const expiring = (expiresAt) => ['party.expiring', { expiresAt: new Date(expiresAt) }];
const expired = disbanded('expired-alone', ada);

test('a lonely party is warned once, and then ends', () => {
  given(ledBy(ada))
    .when(at(25 * MINUTE - 1))
    .thenEmits();
  given(ledBy(ada))
    .when(at(25 * MINUTE))
    .thenEmits(expiring(30 * MINUTE))
    .atVersions(1)
    .leaving(ada, [ada], { active: { access: 'open', company: 'lonely-expiring' } });
  given(ledBy(ada), at(25 * MINUTE))
    .when(at(30 * MINUTE - 1))
    .thenEmits();
  given(ledBy(ada), at(25 * MINUTE))
    .when(at(30 * MINUTE))
    .thenEmits(expired)
    .atVersions(2)
    .leaving(ada, [], 'disbanded');
});

test('a public party can be lonely too', () => {
  given(ledBy(ada), makePublic(ada))
    .when(at(25 * MINUTE))
    .leaving(ada, [ada], { active: { access: 'public', company: 'lonely-expiring' } });
});

test('a warning that would come after the end is left out', () => {
  given(ledBy(ada))
    .when(at(30 * MINUTE))
    .thenEmits(expired);
});

test('a warning time of zero turns the warning off', () => {
  under({ aloneWarningMs: 0 })
    .given(ledBy(ada))
    .when(at(30 * MINUTE - 1))
    .thenEmits();
});

test('a warning time longer than the timeout warns at once', () => {
  under({ aloneTimeoutMs: MINUTE }).given(ledBy(ada)).when(at(0)).thenEmits(expiring(MINUTE));
});

test('a join just before the deadline stops the clock, and a later departure starts a full new period', () => {
  const rescued = [ledBy(ada), invite(bo, { now: 30 * MINUTE - 2 }), accept(bo, { now: 30 * MINUTE - 1 })];
  given(rescued)
    .when(at(100 * MINUTE))
    .thenEmits();
  given(rescued, leave(bo, { now: 40 * MINUTE }))
    .when(at(65 * MINUTE - 1))
    .thenEmits();
  given(rescued, leave(bo, { now: 40 * MINUTE }))
    .when(at(65 * MINUTE))
    .thenEmits(expiring(70 * MINUTE));
});

test('invites and chat do not stop the clock', () => {
  given(ledBy(ada), invite(bo, { now: 29.5 * MINUTE }), chat(ada, { message: 'anyone?' }))
    .when(at(30 * MINUTE))
    .thenEmits(expired, inviteEnded(bo, 'party-ended'));
});
