import { isRefusal } from '../../../machines/party/refusals.ts';
import { withRank } from '../markup/ranks.ts';
import { inOwnParty, type Narrations, type Subcommand } from '../topic.ts';

const MAX_CHAT_LENGTH = 256;

const chat = inOwnParty(async ({ plans, say, actorId, tell }, typed, partyId) => {
  const message = typed.trim();
  if ([...message].length > MAX_CHAT_LENGTH) return [say.line('command.chat.too-long', { count: MAX_CHAT_LENGTH })];
  if (message.includes('§')) return [say.line('command.chat.section-sign')];
  const outcome = await plans.chat(partyId, actorId, message);
  return isRefusal(outcome) ? tell(outcome) : [];
});

export const subcommands: Subcommand[] = [
  // The line comes back to its sender by the stream, so that all members see the chat in the same order.
  {
    name: 'chat',
    suggestedFor: ['msg', 'say'],
    argument: '<message>',
    actions: ['chat'],
    floods: 'chat',
    isToldByStream: true,
    prepare: (prepare) => prepare.chat(),
    run: chat,
  },
];

export const narrations = {
  'party.chat': ({ payload }, { say }) => [
    say.text('party.chat', { sender: withRank(payload.senderPrefix, payload.senderName), message: payload.message }),
  ],
} satisfies Partial<Narrations>;
