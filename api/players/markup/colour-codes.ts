// Minecraft's legacy colour and format codes, such as `&a`, which server owners write by habit.
const COLOURS =
  'black dark_blue dark_green dark_aqua dark_red dark_purple gold gray dark_gray blue green aqua red light_purple yellow white'.split(
    ' ',
  );

const FORMATS: Readonly<Record<string, string>> = {
  k: 'obfuscated',
  l: 'bold',
  m: 'strikethrough',
  n: 'underlined',
  o: 'italic',
};

/** The first form is CMI's `{#ff8800}`. The ends of its gradients, such as `{#ff8800>}`, count as plain colours. */
const CODE = /&?\{#([\da-f]{6})[<>]{0,2}\}|[&§](?:#([\da-f]{6})|x((?:[&§][\da-f]){6})|([\da-fk-or]))/iy;

/** An `&` between two single capitals, as in "Q&A". */
const ABBREVIATION = /(?<=(?:^|\P{L}|[&§].)\p{Lu})&\p{Lu}/uy;

/** An `&` that starts a parameter of an address, as in `?a=1&b=2`. A code after the address, as in `?a=1&r!`, does not. */
const PARAMETER = /(?<=(?:\?[\w.%-]+=|:\/\/\S*\?)\S*)&(?:[\w.%[\]-]+=|\w{2})/y;

/** Whether the `&` at that place is a part of running text, although a code's letter follows it. */
export const isPlainAmpersand = (text: string, at: number): boolean =>
  [ABBREVIATION, PARAMETER].some((pattern) => {
    pattern.lastIndex = at;
    return pattern.test(text);
  });

export interface ColourCode {
  readonly length: number;
  /** Absent for `&r`. */
  readonly tag?: string;
  /** Whether the code ends the styles of earlier codes. Colours and `&r` do, as in the game. */
  readonly resets: boolean;
}

export function colourCodeAt(text: string, at: number): ColourCode | undefined {
  CODE.lastIndex = at;
  const [whole, braced, hex, spread, letter] = CODE.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const { length } = whole;
  const sign = letter?.toLowerCase();
  if (sign === undefined)
    return { length, tag: `#${(braced ?? hex ?? spread ?? '').replaceAll(/[&§]/g, '').toLowerCase()}`, resets: true };
  return sign in FORMATS
    ? { length, tag: FORMATS[sign], resets: false }
    : { length, tag: COLOURS[Number.parseInt(sign, 16)], resets: true };
}
