// Reads the stored answers of 0.1.0. In those, a control character stands for a field's name, and is followed by the
// field's value in a short form. JSON text holds no control characters, so today's plain answers pass unchanged.

interface Brief {
  readonly length: number;
  restore(brief: string): string;
}

const AS_IS: Brief = { length: 0, restore: () => '' };

const ID: Brief = {
  length: 22,
  restore: (brief) =>
    Buffer.from(brief, 'base64url')
      .toString('hex')
      .replace(/(.{8})(.{4})(.{4})(.{4})(.*)/, '"$1-$2-$3-$4-$5"'),
};

const TIME: Brief = {
  length: 9,
  restore: (brief) => JSON.stringify(new Date(Number.parseInt(brief, 36))),
};

/** A field's control character is its position in this list. */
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

const BY_CODE = new Map(FIELDS.map((field) => [field.code, field]));
const IN_BRIEF = new RegExp(FIELDS.map(({ code, length }) => `${code}.{${length}}`).join('|'), 'g');

export const parseAnswer = <T>(text: string): T =>
  JSON.parse(
    text.replace(IN_BRIEF, (brief) => {
      const field = BY_CODE.get(brief.charAt(0));
      return field ? field.start + field.restore(brief.slice(1)) : brief;
    }),
  );
