import { type Envelope, envelopeSchema, REJECTION_BY_FIELD } from './envelope-schema.ts';
import { RelayError } from './errors.ts';
import { channelOf } from './names.ts';

const MAX_LEAD_MS = 30_000;

export interface EnvelopeRules {
  namespace: string;
  maxPayloadBytes: number;
  maxAgeMs: number;
}

/** Serialises an envelope for publishing. Throws a RelayError if a node with the same rules would reject it. */
export function writeEnvelope(envelope: Envelope, rules: EnvelopeRules): string {
  const checked = check(envelope, rules);
  if (checked instanceof RelayError) throw checked;
  return JSON.stringify(checked);
}

/** Parses and checks a received envelope. Returns a RelayError if it is rejected, and never throws on bad input. */
export function readEnvelope(channel: string, data: Buffer, rules: EnvelopeRules, now: number): Envelope | RelayError {
  // Parsing Redis's maximum of 512 MB would block the event loop. This limit leaves room for escapes and headers.
  if (data.length > 3 * rules.maxPayloadBytes + 65_536) return tooLarge(rules);

  const envelope = check(parseJson(data), rules);
  if (envelope instanceof RelayError) return envelope;

  const ageMs = now - Date.parse(envelope.createdAt);
  if (rules.maxAgeMs > 0 && ageMs > rules.maxAgeMs) {
    return new RelayError('too-old', `It is ${ageMs} ms old: check the clock of ${envelope.origin}.`);
  }
  if (-ageMs > MAX_LEAD_MS) {
    return new RelayError('from-the-future', `It is dated ${-ageMs} ms ahead: check the clock of ${envelope.origin}.`);
  }
  if (channel !== channelOf(rules.namespace, envelope.destination)) {
    return new RelayError('wrong-channel', `It is for ${envelope.destination}, but came on ${channel}.`);
  }
  return envelope;
}

function check(value: unknown, rules: EnvelopeRules): Envelope | RelayError {
  const { data: envelope, error } = envelopeSchema.safeParse(value);
  if (envelope)
    return Buffer.byteLength(envelope.payload, 'base64') > rules.maxPayloadBytes ? tooLarge(rules) : envelope;

  const [issue] = error.issues;
  const field = issue?.path[0] as keyof Envelope | undefined;
  if (!issue || !field) return new RelayError('malformed-envelope', 'The envelope must be a JSON object.');
  return new RelayError(REJECTION_BY_FIELD[field], `The ${field} ${issue.message}.`);
}

function parseJson(data: Buffer): unknown {
  try {
    return JSON.parse(data.toString());
  } catch {
    return undefined;
  }
}

function tooLarge({ maxPayloadBytes }: EnvelopeRules): RelayError {
  return new RelayError('too-large', `The message is too large: a payload may have ${maxPayloadBytes} bytes.`);
}
