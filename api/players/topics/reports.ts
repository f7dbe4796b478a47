// `/party report`, and the commands under `/party admin` by which staff read and close reports.
import { isRefusal } from '../../../machines/party/refusals.ts';
import type { PlayerReport } from '../../../machines/player/player-reports.ts';
import { inWords } from '../durations.ts';
import { joined, type Markup } from '../markup/markup.ts';
import { namesAtStartOf, reasonIn } from '../name-and-reason.ts';
import { typeable } from '../names.ts';
import { authorOf, conversationPage, numberIn, pageIn, type StaffHandler } from '../staff-command.ts';
import type { CommandSender, Handler, PlayerNarrations, Subcommand } from '../topic.ts';
import type { Translator } from '../translator.ts';
import { wordsIn } from './invites.ts';

const REPORTS_PER_PAGE = 10;

const report: Handler = async ({ plans, say, actorId, tell }, typed) => {
  const words = wordsIn(typed);
  const complaints = namesAtStartOf(words).map(({ name, rest }) => ({ targetName: name, reason: reasonIn(rest) }));
  const filed = await plans.fileReport(actorId, complaints);
  if (isRefusal(filed)) return tell(filed, words[0]);
  const { name } = filed.report.target;
  return [
    joined([
      say.line(filed.lines.length > 0 ? 'command.report.done' : 'command.report.done.no-chat', { name }),
      say.button('party.ignore', `/party ignore ${typeable(name)}`, { name }),
    ]),
  ];
};

export const subcommands: Subcommand[] = [
  {
    name: 'report',
    argument: '<player> [reason]',
    completes: 'fellows',
    actions: [],
    isFor: 'anyone',
    floods: 'report',
    run: report,
  },
];

const commandToRead = (id: number) => `/party admin report ${id}`;

const readButton = (say: Translator, command: string) => say.button('report.read', command, { command });

/** Bedrock players cannot click. */
const waysToRead = (say: Translator, command: string) => [
  readButton(say, command),
  say.text('help.next.hint', { command }),
];

/** The reason comes last, so that it cannot pass for a part of our own message. */
const withReason = (say: Translator, reason: string | undefined, line: Markup): Markup[] =>
  reason ? [line, say.text('report.reason', { reason })] : [line];

const summaryOf = ({ say, now }: CommandSender, { id, at, reporter, target }: PlayerReport) =>
  ({ id, name: target.name, reporter: reporter?.name ?? '?', time: inWords(say, now - at) }) as const;

export const listReports: StaffHandler = async (sender, words) => {
  const [{ plans, say, actorId }, page] = [sender, pageIn(words)];
  if (!page) return undefined;
  const open = await plans.openReportIdsFor(actorId);
  if (open.length === 0) return [say.line('command.admin.reports.none')];
  const count = Math.ceil(open.length / REPORTS_PER_PAGE);
  const shown = Math.min(page, count);
  const reports = await plans.reportsByIds(open.slice((shown - 1) * REPORTS_PER_PAGE, shown * REPORTS_PER_PAGE));
  const rows = reports.flatMap((each) => {
    const summary = say.text('command.admin.reports.row', summaryOf(sender, each));
    return withReason(say, each.reason, joined([summary, readButton(say, commandToRead(each.id))]));
  });
  const next = `/party admin reports ${shown + 1}`;
  const footer = joined([
    say.text('help.page', { page: shown, count }),
    shown < count && say.button('help.next', next, { command: next }),
    shown < count && say.text('help.next.hint', { command: next }),
  ]);
  const header = say.line('command.admin.reports.header', {
    count: open.length,
    command: commandToRead(reports[0]?.id ?? 1),
  });
  return [header, ...rows, ...(count > 1 ? [footer] : [])];
};

export const readReport: StaffHandler = async (sender, [number, ...rest]) => {
  const [{ plans, say }, id, page] = [sender, numberIn(number), pageIn(rest)];
  if (!id || !page) return undefined;
  const found = await plans.readReport(authorOf(sender), id);
  if ('refused' in found) return [say.line('command.admin.report.unknown', { id })];
  const { report, lines } = found;
  return [
    ...withReason(say, report.reason, say.line('command.admin.reports.row', summaryOf(sender, report))),
    ...(lines.length > 0
      ? conversationPage(sender, lines, page, commandToRead(id))
      : [say.text('command.admin.report.no-chat')]),
    report.closedAt
      ? say.text('command.admin.close.already', { id })
      : say.text('command.admin.report.to-close', { command: `/party admin close ${id}` }),
  ];
};

export const closeReport: StaffHandler = async (sender, [number, ...reason]) => {
  const [{ plans, say }, id] = [sender, numberIn(number)];
  if (!id) return undefined;
  const before = await plans.closeReport(authorOf(sender, reason), id);
  if ('refused' in before) return [say.line('command.admin.report.unknown', { id })];
  return [say.line(before.closedAt ? 'command.admin.close.already' : 'command.admin.close.done', { id })];
};

export const narrations = {
  'report.filed': ({ payload: { reportId, reporterName: reporter, targetName: name, reason } }, { say }) =>
    withReason(
      say,
      reason,
      joined([say.line('report.filed', { reporter, name }), ...waysToRead(say, commandToRead(reportId))]),
    ),
  'reports.waiting': ({ payload: { count } }, { say }) => [
    joined([say.line('report.waiting', { count }), ...waysToRead(say, '/party admin reports')]),
  ],
} satisfies Partial<PlayerNarrations>;
