import { describe, expect, test } from 'vitest';
import { spend } from '../../machines/player/chat-allowance.ts';
import { between, onePerParty, withoutRepeats } from '../../machines/player/conversations.ts';
import { areTooMany, BY_STAFF, withMuteFrom } from '../../machines/player/mutes.ts';
import { isRepeat, linesToKeep, refusalForRoom, withoutPlayer } from '../../machines/player/player-reports.ts';

const HOUR_MS = 3_600_000;
const [ada, troll] = ['Ada', 'Troll'].map((name) => ({ id: name, name }));
const line = (senderId, message, atMs = 0) => ({
  partyId: 'p',
  senderId,
  senderName: senderId,
  message,
  atUs: atMs * 1000,
});
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

describe('mutes', () => {
  const [forever, week] = [{ isByStaff: true }, { source: 'bans', until: 700 }];

  test.each([
    ["a plugin's short mute stands beside staff's", [forever], {}, { until: 20 }, [forever, { until: 20 }]],
    ["staff's short mute stands beside a plugin's", [week], BY_STAFF, { until: 20 }, [week, { ...forever, until: 20 }]],
    ['a source shortens its own', [week], { source: 'bans' }, { until: 20 }, [{ ...week, until: 20 }]],
    ['a plugin lifts its own', [forever, week, { until: 50 }], { source: 'bans' }, undefined, [forever, { until: 50 }]],
    ['a plugin without a name lifts no named one', [forever, week], {}, undefined, [forever, week]],
    ['a plugin called staff is not staff', [forever], { source: 'staff' }, undefined, [forever]],
    ['those that have ended go', [{ until: 10 }], { source: 'bans' }, { until: 10 }, []],
  ])('%s', (_, given, from, terms, then) => expect(withMuteFrom(given, from, terms, 10)).toEqual(then));

  test('eight plugins can mute one player, and staff besides', () => {
    const plugins = (count) => times(count, (i) => ({ source: `${i}` }));
    expect([areTooMany([...plugins(8), forever]), areTooMany(plugins(9))]).toEqual([false, true]);
  });
});

describe('the chat allowance', () => {
  const rules = { chatAllowance: 200 };
  function takenOf(message, everyMs, forMs) {
    let [fullAt, taken] = [0, 0];
    for (let now = 1; now <= forMs; now += everyMs) {
      const next = spend(fullAt, message, rules, now);
      if (!next.refused) [fullAt, taken] = [next, taken + 1];
    }
    return taken;
  }

  test('a player who types a line every five seconds is never refused', () =>
    expect(takenOf('hello', 5000, 10 * HOUR_MS)).toBe(7200));

  test('of an hour of typing at the flood limit, 1,000 short lines are taken at most, and fewer long ones', () =>
    expect(
      ['.', 'x'.repeat(128), 'x'.repeat(129), '😀'.repeat(256)].map((each) => takenOf(each, 500, HOUR_MS)),
    ).toEqual([999, 999, 499, 124]));

  test('a refusal says when the line would fit', () => {
    expect(spend(900_000, '.', rules, 0)).toMatchObject({ refused: 'chat-flood', retryAfterMs: 4500 });
    expect(spend(900_000, '.', rules, 4500)).toBe(904_500);
  });

  test('a clock that has gone back silences nobody', () => expect(spend(HOUR_MS, '.', rules, 0)).toBe(4500));
});

describe('reports', () => {
  const report = { id: 1, at: 5000, reporter: ada, target: troll, reason: 'rude', quotedIds: ['Ada', 'Troll', 'Cy'] };

  test("no flood by others pushes out the reported player's lines, or the reporter's", () => {
    const flood = [...times(999, () => line('Troll', '.')), ...times(5000, (i) => line(`Alt${i % 9}`, '.'))];
    const kept = linesToKeep([line('Troll', 'insult'), line('Ada', 'stop'), ...flood], 'Ada', 'Troll');
    expect([kept[0].message, kept[1].message, kept.length]).toEqual(['insult', 'stop', 1101]);
  });

  test('long lines count for more, so a report is bounded in bytes', () =>
    expect(
      linesToKeep(
        times(2000, () => line('Troll', '😀'.repeat(256))),
        'Ada',
        'Troll',
      ),
    ).toHaveLength(125));

  test('a second report needs a new line of the reported player, or an hour', () => {
    const [old, fresh, own] = [line('Troll', 'a', 4000), line('Troll', 'b', 6000), line('Ada', 'c', 6000)];
    expect(isRepeat([report], troll, [old, own], 7000)).toBe(true);
    expect(isRepeat([report], troll, [old, fresh], 7000)).toBe(false);
    expect(isRepeat([report], troll, [], 5001 + HOUR_MS)).toBe(false);
    expect(isRepeat([report], { id: 'Cy' }, [], 7000)).toBe(false);
  });

  test('a player has five open reports at most, and the network 500', () => {
    const [open, closed] = [times(4, () => report), { ...report, closedAt: 6000 }];
    expect(refusalForRoom([...open, closed], 499)).toBeUndefined();
    expect(refusalForRoom([...open, report], 5).reason).toBe('too-many-reports');
    expect(refusalForRoom([], 500).reason).toBe('reports-are-full');
  });

  test('an erasure ends a report on the player, and takes their part out of any other', () => {
    expect(withoutPlayer(report, 'Troll')).toBeUndefined();
    expect(withoutPlayer(report, 'Ada')).toEqual({ id: 1, at: 5000, target: troll, quotedIds: ['Troll', 'Cy'] });
    expect(withoutPlayer(report, 'Cy')).toEqual({ ...report, quotedIds: ['Ada', 'Troll'] });
  });
});

describe('conversations', () => {
  const span = (partyId, fromUs, toUs) => ({ partyId, fromUs, toUs });

  test('spans are cut to a stretch of time, and joined by party', () => {
    const spans = [span('a', 1, 3), span('b', 4, 6), span('a', 7, 9)];
    expect(between(spans, 5, 8)).toEqual([span('b', 5, 6), span('a', 7, 8)]);
    expect(onePerParty(spans)).toEqual([span('a', 1, 9), span('b', 4, 6)]);
  });

  test("only one sender's repeats in a row are put together", () => {
    const runs = withoutRepeats([line('Troll', '.'), line('Troll', '.'), line('Ada', '.'), line('Troll', '.')]);
    expect(runs.map(({ senderId, times }) => `${senderId} ${times}`)).toEqual(['Troll 2', 'Ada 1', 'Troll 1']);
  });
});
