import { isPresent, type Role, roleOf } from '../../../machines/party/roles.ts';
import type { Member, Party } from '../../../machines/party/schema.ts';
import { joined, type Markup } from '../markup/markup.ts';
import { withRank } from '../markup/ranks.ts';
import { type Subcommand, withOwnParty } from '../topic.ts';
import type { Translator } from '../translator.ts';

/** With its header, a longer list would not fit the chat window. */
const MOST_SINGLE_ROWS = 9;

const ROLES = ['leader', 'moderator', 'member'] as const satisfies Role[];

function row(say: Translator, role: (typeof ROLES)[number], member: Member, now: number): Markup {
  const { name, awayUntil, session, hidden } = member;
  return joined([
    say.text(`command.list.${role}`, { name: withRank(session?.prefix, name) }),
    awayUntil !== undefined && say.text('command.list.away', { seconds: Math.ceil((awayUntil - now) / 1000) }),
    session?.server !== undefined && say.text('command.list.server', { server: session.server }),
    hidden && say.text('command.list.hidden'),
  ]);
}

/** One row for each server, the fullest first, and then one for the members who are away. */
function groupedRows(say: Translator, role: 'moderator' | 'member', members: readonly Member[]): Markup[] {
  const servers = [...new Set(members.filter(isPresent).map(({ session }) => session?.server))];
  const groups = servers
    .map((server) => ({
      where: server !== undefined && say.text('command.list.server', { server }),
      group: members.filter((member) => isPresent(member) && member.session?.server === server),
    }))
    .sort((a, b) => b.group.length - a.group.length);
  groups.push({ where: say.text('command.list.group.away'), group: members.filter((member) => !isPresent(member)) });
  return groups
    .filter(({ group }) => group.length > 0)
    .map(({ where, group }) => {
      const ranked = group.map(({ name, session }) => withRank(session?.prefix, name));
      const names = say.text('command.list.group.names', {
        count: group.length,
        names: joined(ranked, say.separators.names),
      });
      return joined([say.text(`command.list.group.${role}`), where, names]);
    });
}

export function memberRows(say: Translator, party: Party, now: number): Markup[] {
  return ROLES.flatMap((role) => {
    const members = party.members.filter(({ id }) => roleOf(party, id) === role);
    const isGrouped = role !== 'leader' && party.members.length > MOST_SINGLE_ROWS;
    return isGrouped ? groupedRows(say, role, members) : members.map((member) => row(say, role, member, now));
  });
}

const list = withOwnParty(async ({ say, now }, _, party) => [
  say.line('command.list.header', { count: party.members.length }),
  ...memberRows(say, party, now),
]);

export const subcommands: Subcommand[] = [
  {
    name: 'list',
    aliases: { info: '', members: '' },
    actions: [],
    isFor: 'members',
    floods: 'read',
    prepare: (prepare) => prepare.readOwnParty(),
    run: list,
  },
];
