import { bytes, type Codec, json, type Message, utf8 } from '../clients/relay/index.ts';
import { SetupError } from '../infra/errors.ts';

export const CODEC_NAMES = ['json', 'utf8', 'bytes'] as const;
export type CodecName = (typeof CODEC_NAMES)[number];

/** A payload as it is typed on the command line. */
export function parsePayload(name: CodecName, text: string): { codec: Codec<unknown>; value: unknown } {
  if (name === 'bytes') {
    if (!/^([0-9a-f]{2})*$/i.test(text)) throw new SetupError('Write bytes as pairs of hexadecimal digits: 00fbff01.');
    return { codec: bytes(), value: Buffer.from(text, 'hex') };
  }
  if (name === 'utf8') return { codec: utf8(), value: text };
  if (!isJson(text)) throw new SetupError('The payload is not JSON. Quote it for the shell, or add --codec utf8.');
  // Send the JSON as typed: parsing and serialising it again would round a Java long.
  return { codec: { ...utf8(), contentType: json().contentType }, value: text };
}

/** One line of JSON that is safe to print. Text and JSON appear as `payload`, and anything else as `payloadHex`. */
export function formatMessage({ payload, ...fields }: Message<Uint8Array>): string {
  return printable(`${JSON.stringify(fields).slice(0, -1)},${payloadField(fields.contentType, Buffer.from(payload))}}`);
}

function payloadField(contentType: string, payload: Buffer): string {
  const text = payload.toString();
  if (contentType === utf8().contentType) return `"payload":${JSON.stringify(text)}`;
  // Print the JSON unparsed, so that longs stay exact. Valid JSON has raw tabs and line breaks only between tokens.
  if (contentType === json().contentType && isJson(text)) return `"payload":${text.replace(/[\t\r\n]/g, '')}`;
  return `"payloadHex":"${payload.toString('hex')}"`;
}

/** Escapes characters that could control a terminal or reorder a line. JSON.stringify lets C1 and bidi through. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Control}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
