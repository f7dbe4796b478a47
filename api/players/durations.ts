// Lengths of time as players read them.
import { joined, type Markup } from './markup/markup.ts';
import type { Translator } from './translator.ts';

const UNIT_MS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };

/** In its two largest units, rounded up to the smaller. */
export function inWords(say: Translator, ms: number): Markup {
  const [large, small] =
    ms > UNIT_MS.d - UNIT_MS.m
      ? (['d', 'h'] as const)
      : ms > UNIT_MS.h - UNIT_MS.m
        ? (['h', 'm'] as const)
        : (['m', 's'] as const);
  const rounded = Math.max(Math.ceil(ms / UNIT_MS[small]), 1) * UNIT_MS[small];
  const [larges, smalls] = [Math.floor(rounded / UNIT_MS[large]), (rounded % UNIT_MS[large]) / UNIT_MS[small]];
  return joined(
    [
      larges > 0 && say.text(`time.${large}`, { count: larges }),
      smalls > 0 && say.text(`time.${small}`, { count: smalls }),
    ],
    say.separators.units,
  );
}
