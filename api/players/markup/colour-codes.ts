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

/** `&` between two capitals, as in "Q&A", does not start a code. */
const CODE = /[&§](?:#([\da-fA-F]{6})|[xX]((?:[&§][\da-fA-F]){6})|([\da-fk-or]))|(?:(?<!\p{Lu})&|§)([A-FK-OR])/uy;

export interface ColourCode {
  readonly length: number;
  /** Absent for `&r`. */
  readonly tag?: string;
  /** Whether the code ends the styles of earlier codes. Colours and `&r` do, as in the game. */
  readonly resets: boolean;
}

export function colourCodeAt(text: string, at: number): ColourCode | undefined {
  CODE.lastIndex = at;
  const [whole, hex, spread, lower, upper] = CODE.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const { length } = whole;
  const sign = (lower ?? upper)?.toLowerCase();
  if (sign === undefined)
    return { length, tag: `#${(hex ?? spread ?? '').replaceAll(/[&§]/g, '').toLowerCase()}`, resets: true };
  return sign in FORMATS
    ? { length, tag: FORMATS[sign], resets: false }
    : { length, tag: COLOURS[Number.parseInt(sign, 16)], resets: true };
}
