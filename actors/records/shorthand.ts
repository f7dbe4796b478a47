// Stored answers live for a day, and so decide how big a store must be. This about halves their text.
// JSON text holds no control characters, so each can stand for a field's name, with its value in brief behind it.

interface Brief {
  /** The value as JSON has it, and the length that it has in brief. */
  readonly pattern: string;
  readonly length: number;
  shorten(json: string): string;
  restore(brief: string): string;
}

const AS_IS: Brief = { pattern: '', length: 0, shorten: () => '', restore: () => '' };

const ID: Brief = {
  pattern: '"[\\da-f-]{36}"',
  length: 22,
  shorten: (json) => Buffer.from(json.replaceAll(/["-]/g, ''), 'hex').toString('base64url'),
  restore: (brief) =>
    Buffer.from(brief, 'base64url')
      .toString('hex')
      .replace(/(.{8})(.{4})(.{4})(.{4})(.*)/, '"$1-$2-$3-$4-$5"'),
};

const TIME: Brief = {
  pattern: '"[\\dT:.-]{23}Z"',
  length: 9,
  shorten: (json) => Date.parse(json.slice(1, -1)).toString(36).padStart(9, '0'),
  restore: (brief) => JSON.stringify(new Date(Number.parseInt(brief, 36))),
};

/** A field's code is its place here, so stored answers depend on this order. There is room for 31, added at the end. */
const FIELDS = Object.entries({
  id: ID,
  partyId: ID,
  leaderId: ID,
  inviterId: ID,
  targetId: ID,
  requesterId: ID,
  createdAt: TIME,
  joinedAt: TIME,
  expiresAt: TIME,
  aloneSince: TIME,
  status: AS_IS,
  body: AS_IS,
  members: AS_IS,
  name: AS_IS,
  version: AS_IS,
  public: AS_IS,
  inviterName: AS_IS,
  targetName: AS_IS,
  requesterName: AS_IS,
  messages: AS_IS,
}).map(([name, brief], i) => ({ ...brief, start: `"${name}":`, code: String.fromCharCode(i + 1) }));

const BY_START = new Map(FIELDS.map((field) => [field.start, field]));
const BY_CODE = new Map(FIELDS.map((field) => [field.code, field]));
const IN_FULL = new RegExp(FIELDS.map(({ start, pattern }) => start + pattern).join('|'), 'g');
const IN_BRIEF = new RegExp(FIELDS.map(({ code, length }) => `${code}.{${length}}`).join('|'), 'g');

export const shorten = (value: object): string =>
  JSON.stringify(value).replace(IN_FULL, (full) => {
    const field = BY_START.get(full.slice(0, full.indexOf(':') + 1));
    return field ? field.code + field.shorten(full.slice(field.start.length)) : full;
  });

export const restore = <T>(text: string): T =>
  JSON.parse(
    text.replace(IN_BRIEF, (brief) => {
      const field = BY_CODE.get(brief.charAt(0));
      return field ? field.start + field.restore(brief.slice(1)) : brief;
    }),
  );
