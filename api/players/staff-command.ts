// What the commands under `/party admin` have in common.
import type { Author } from '../../actors/plans/staff-plans.ts';
import { type ChatLine, withoutRepeats } from '../../machines/player/conversations.ts';
import { inWords } from './durations.ts';
import { joined, type Markup } from './markup/markup.ts';
import { reasonIn } from './name-and-reason.ts';
import type { CommandSender } from './topic.ts';

const LINES_PER_PAGE = 20;

/** Gives nothing if the words do not fit. */
export type StaffHandler = (sender: CommandSender, words: string[]) => Promise<Markup[] | undefined>;

export const authorOf = ({ actorId, presence, clientId }: CommandSender, reason: string[] = []): Author => ({
  by: presence.name,
  byId: actorId,
  clientId,
  reason: reasonIn(reason),
});

export const numberIn = (word = ''): number | undefined =>
  /^#?[1-9]\d{0,8}$/.test(word) ? Number(word.replace('#', '')) : undefined;

/** The first page if there are no words, and nothing if the words are not one number. */
export const pageIn = ([word = '1', ...rest]: readonly string[]) => (rest.length > 0 ? undefined : numberIn(word));

/** Page 1 has the latest lines. `command` shows another page when a number is added to it. */
export function conversationPage(
  { say, now }: CommandSender,
  lines: readonly ChatLine[],
  page: number,
  command: string,
) {
  const runs = withoutRepeats(lines);
  const shown = Math.min(page, Math.ceil(runs.length / LINES_PER_PAGE));
  const end = runs.length - (shown - 1) * LINES_PER_PAGE;
  const older = Math.max(end - LINES_PER_PAGE, 0);
  const rows = runs.slice(older, end).flatMap(({ partyId, atUs, senderName: sender, message, times }, i, all) => {
    const line = say.text('command.admin.conversation.line', {
      time: inWords(say, now - atUs / 1000),
      sender,
      message,
    });
    // The count comes first, so that no message can pass for one that was repeated.
    const row = joined([times > 1 && say.text('command.admin.conversation.times', { count: times }), line]);
    return i > 0 && all[i - 1]?.partyId !== partyId ? [say.text('command.admin.conversation.elsewhere'), row] : [row];
  });
  if (older > 0) rows.push(say.text('command.admin.chat.more', { count: older, command: `${command} ${shown + 1}` }));
  return rows;
}
