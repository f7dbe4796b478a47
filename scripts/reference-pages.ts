// The pages of the manual that follow from the code's own tables.

import { editorCode, visualizerCode } from '../api/admin/definitions.ts';
import { diagram } from '../api/admin/diagram.ts';
import { changesOfState, OTHER_CHARTS, partyArrows, timesAndSizes, whoMayDoWhat } from '../api/admin/plain-rules.ts';
import { Languages } from '../api/players/languages.ts';
import { plainText } from '../api/players/markup/markup.ts';
import { spellingOf } from '../api/players/parse-line.ts';
import type { Subcommand } from '../api/players/topic.ts';
import { SUBCOMMANDS } from '../api/players/topics.ts';
import { PROBLEMS } from '../api/problems.ts';
import { readAsset } from '../infra/assets.ts';
import { createLogger } from '../infra/logger.ts';
import type { Setting } from '../infra/settings/setting.ts';
import { readSettings } from '../infra/settings/settings.ts';
import { SETTING_GROUPS } from '../infra/settings/table.ts';
import { partyMachine } from '../machines/party/chart.ts';
import { type Action, RIGHTS, type Right, type Role } from '../machines/party/roles.ts';

const GENERATED = /(?<=<!-- generated -->\n).*?(?=<!-- end -->)/gs;

const DEFAULTS = readSettings({}, 'dev');

const table = ([head = [], ...rows]: string[][]) =>
  `\n${[head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('')}`;

const problems = () =>
  Object.entries(PROBLEMS)
    .sort(([, a], [, b]) => a.status - b.status)
    .map(([code, { status, advice }]) => `\n## ${code}\n\n**${status}.** ${advice}\n`)
    .join('');

const settingsIn = (group: Record<string, Setting<unknown>>) =>
  table([
    ['Variable', 'Default', 'Meaning'],
    ...Object.values(group).map(({ name, example, whenUnset, meaning }) =>
      [`\`${name}\``, whenUnset ?? `\`${example}\``, meaning].map((cell) => cell.replaceAll('|', '\\|')),
    ),
  ]);

const ROLE_NAMES: Record<Role, string> = {
  leader: 'the leader',
  moderator: 'moderators',
  member: 'members',
  outsider: 'anyone without a party',
};

/** Who may do any of these. */
function describeWhoMay(actions: readonly Action[]): string {
  const rights = actions.map((action): Right => RIGHTS[action]);
  const names = rights.flatMap(({ roles, standIn, allInvite }) => [
    ...roles.map((role) => ROLE_NAMES[role]),
    ...(standIn ? ['a stand-in'] : []),
    ...(allInvite ? ['members with all-invite'] : []),
  ]);
  const who = [...new Set(names)].join(', ');
  return [who, ...rights.flatMap(({ permission }) => (permission ? `\`${permission}\` to switch it on` : []))].join(
    '; ',
  );
}

function commands(): string {
  const english = new Languages(undefined, createLogger({ logJson: true, logLevel: 'silent' })).translator('en');
  const row = (subcommand: Subcommand) => {
    const { name, aliases = {}, argument, actions, isFor } = subcommand;
    const typed = [spellingOf(subcommand), argument].join(' ').trim().replaceAll('|', '\\|');
    const also = Object.keys(aliases)
      .map((alias) => `\`${alias}\``)
      .join(', ');
    const who = isFor ?? describeWhoMay(actions);
    return `| \`${typed}\` | ${also} | ${who} | ${plainText(english.text(`command.help.${name}.hover`))} |\n`;
  };
  return `\n| Command | Also | Who | What it does |\n|---|---|---|---|\n${SUBCOMMANDS.map(row).join('')}`;
}

const withParts = (file: string, ...parts: string[]) => readAsset(file).replace(GENERATED, () => `${parts.shift()}\n`);

async function otherCharts(): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const { name, machine, arrows } of OTHER_CHARTS) {
    files[`docs/statechart.${name}.svg`] = await diagram(machine.root, arrows);
    files[`docs/statechart.${name}.js`] = editorCode(machine);
    files[`docs/statechart.${name}.visualizer.js`] = visualizerCode(machine);
  }
  return files;
}

/** Each file, as it should be. */
export const referencePages = async (): Promise<Record<string, string>> => ({
  'docs/commands.md': withParts('docs/commands.md', commands()),
  'docs/problems.md': withParts('docs/problems.md', problems()),
  'docs/settings.md': withParts('docs/settings.md', ...SETTING_GROUPS.map(settingsIn)),
  'docs/statechart.md': withParts(
    'docs/statechart.md',
    ...[
      changesOfState(partyArrows(DEFAULTS)),
      whoMayDoWhat(),
      timesAndSizes(DEFAULTS),
      ...OTHER_CHARTS.map(({ arrows }) => changesOfState(arrows)),
    ].map(table),
  ),
  'docs/statechart.svg': await diagram(partyMachine.root, partyArrows(DEFAULTS)),
  'docs/statechart.js': editorCode(partyMachine),
  'docs/statechart.visualizer.js': visualizerCode(partyMachine),
  ...(await otherCharts()),
});
