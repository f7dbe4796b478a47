// What players read about a decision, in English. The service does the same through its log and its proxies' streams.
import { eventView } from '../../actors/records/views.ts';
import { answerTo } from '../../api/players/answers.ts';
import { Languages } from '../../api/players/languages.ts';
import { serialize } from '../../api/players/markup/markup.ts';
import { narrate } from '../../api/players/topics.ts';
import { condense } from '../../machines/party/condense.ts';
import { audienceOf } from '../../machines/party/events.ts';
import { findMember } from '../../machines/party/schema.ts';
import { read } from '../support/read.ts';

const say = new Languages().translator('en');
const inWords = (lines) => lines.map((line) => read(serialize(line)));

/** The answer to a typed command. */
export const answerIn = ({ decision: { refusal, now }, caused, sent }) =>
  inWords(answerTo({ say, actorId: sent.actorId, presence: {} }, refusal ?? { events: caused, now }, sent.game));

/** What the proxies are told, by the name of a member or of a player who plays alone. An arrow stands for a connect. */
export function directivesIn({ decision: { effects, now }, caused, notices, sent, partyBefore }, nameOfSolo) {
  const directives = {};
  function tell({ id, name, session }, event) {
    const isAnswered = event.cause && id === sent?.actorId;
    const lines = [
      ...(event.type.endsWith('.summoned') ? [`→ ${event.payload.server}`] : []),
      ...(isAnswered ? [] : inWords(narrate(event, { id, say, permissions: session?.permissions }))),
    ];
    if (lines.length > 0) directives[name] = [...(directives[name] ?? []), ...lines];
  }

  for (const event of condense(caused)) {
    const view = { ...eventView(event, now), cause: event.cause, by: event.by };
    for (const id of audienceOf(event)) {
      const member = findMember(event.party, id) ?? findMember(partyBefore, id);
      if (member?.session) tell(member, view);
    }
  }
  for (const { playerId: id, event } of [...notices, ...effects.filter(({ type }) => type === 'notify')])
    tell({ id, name: nameOfSolo(id) }, event);
  return directives;
}

/** What a party's members read about their ticket, by name. */
export function newsIn({ party, news }) {
  const linesFor = ({ id }) =>
    news.flatMap((event) => (event.playerIds.includes(id) ? inWords(narrate(event, { id, say })) : []));
  const read = party.members.filter(({ session }) => session).map((member) => [member.name, linesFor(member)]);
  return Object.fromEntries(read.filter(([, lines]) => lines.length > 0));
}
