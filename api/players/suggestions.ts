import type { Transaction } from '../../actors/dispatch/transaction.ts';
import { PLAYER } from '../../actors/kinds/player.ts';
import { plansIn, type SenderPlans } from '../../actors/plans/for-senders.ts';
import { type Viewer, viewerFor } from '../../machines/hiding/viewer.ts';
import { outranks, PRIVATE_GAME_PERMISSION } from '../../machines/party/roles.ts';
import { isLoggingIn } from '../../machines/party/rules.ts';
import type { Party } from '../../machines/party/schema.ts';
import { isStaff } from '../../machines/player/moderation.ts';
import { bedrockNamesFor, fold } from '../../machines/player/names.ts';
import type { Person, Presence } from '../../machines/player/schema.ts';
import { usableBy } from './help.ts';
import { namesAtStartOf } from './name-and-reason.ts';
import { parseLine, WORDS } from './parse-line.ts';
import { startsWithCommand } from './slips.ts';
import type { NameSource } from './topic.ts';
import { STAFF_COMMANDS } from './topics/staff.ts';

const MAX_SUGGESTIONS = 30;
/** Tab has no flood limit, so it looks for recent fellow members in the latest lines only. */
const LINES_SEARCHED_FOR_NAMES = 100;

/** The game replaces only the last word, so only a name's first word can gain a Bedrock prefix. */
const startsOfNames = (typed: string) => [typed, ...(typed.includes(' ') ? [] : bedrockNamesFor(typed))];

async function candidates(
  plans: SenderPlans,
  source: Exclude<NameSource, 'games'>,
  playerId: string,
  { viewer, party }: { viewer: Viewer; party?: Party },
  typed: string,
): Promise<readonly Person[]> {
  const members = party?.members.filter(({ id }) => outranks(party, playerId, id)) ?? [];
  const invited = party?.invites.map(({ target }) => target) ?? [];
  switch (source) {
    case 'online':
      return [
        ...(await plans.findByPrefixes(viewer, startsOfNames(typed), MAX_SUGGESTIONS + 1)),
        ...(party?.members.filter(({ session }) => session?.hidden || isStaff(session)) ?? []),
      ];
    case 'inviters':
      return (await plans.invitesOf(viewer, playerId)).map(({ invite }) => invite.inviter);
    case 'ignored':
      return (await plans.preferencesOf(playerId)).ignored;
    case 'fellows':
      return (await plans.recentCompanyOf(playerId, LINES_SEARCHED_FOR_NAMES)).people;
    case 'members':
      return members;
    case 'invited':
      return invited;
    case 'members-and-invited':
      return [...members, ...invited];
    case 'requesters':
      return (
        party?.requests.filter(({ hiddenFrom }) => !hiddenFrom?.includes(playerId)).map(({ requester }) => requester) ??
        []
      );
  }
}

/** The game replaces only the last word, so the words already typed are left off an option that has spaces. */
const completing = (typed: string, options: readonly string[]): string[] =>
  options
    .filter((option) => fold(option).startsWith(fold(typed)))
    .map((option) =>
      option
        .split(' ')
        .slice(typed.split(' ').length - 1)
        .join(' '),
    );

/** What may follow a game's name. */
function playOptions(typed: string, presence: Presence | undefined): string[] {
  const words = fold(typed).split(' ').slice(1);
  const options = ['now', ...(presence?.permissions?.includes(PRIVATE_GAME_PERMISSION) ? ['private'] : [])];
  return completing(words.pop() ?? '', options).filter((option) => !words.includes(option));
}

export async function suggestionsFor(tx: Transaction, playerId: string, line: string): Promise<string[]> {
  const { text, word, subcommand, argument } = parseLine(line);
  if (word === 'chat' || (word === 'help' && argument !== undefined)) return [];
  const mayBePlay = argument === undefined || subcommand?.name === 'play';
  const [plans, player] = [plansIn(tx), await tx.read(tx.record(PLAYER, playerId))];
  const [{ presence }, viewer] = [player, viewerFor(player)];
  if (presence && isLoggingIn(tx.rules, presence)) return [];
  const [party, games] = await Promise.all([plans.partyOf(viewer, playerId), mayBePlay ? plans.gameNames() : []]);
  const usable = usableBy(player, party, games);

  const names = async (source: NameSource, typed: string) => {
    if (source === 'games') return typed.includes(' ') ? playOptions(typed, presence) : completing(typed, games);
    const people = await candidates(plans, source, playerId, { viewer, party }, typed);
    const others = people.filter(({ id }) => id !== playerId).map(({ name }) => name);
    return startsOfNames(typed).flatMap((start) => completing(start, others));
  };
  /** The last of several names, which may have spaces in it. */
  async function invitees(typed: string): Promise<string[]> {
    if (!usable.some(({ name }) => name === 'invite')) return [];
    // Read backwards, the names at the start are those at the end.
    for (const { name, rest: earlier } of namesAtStartOf(typed.split(' ').reverse())) {
      const before = fold(` ${earlier.toReversed().join(' ')} `.replaceAll(', ', ' '));
      const found = await names('online', name.split(' ').reverse().join(' '));
      if (found.length > 0) return found.filter((each) => name.includes(' ') || !before.includes(` ${fold(each)} `));
    }
    return [];
  }

  async function forStaff(typed: string): Promise<string[]> {
    const [, word = '', rest] = /^(\S*)(?:\s+(.*))?$/s.exec(typed) ?? [];
    if (rest === undefined) return completing(word, [...STAFF_COMMANDS.keys()]);
    const { takesPlayer, takesReport, words = [], afterPlayer = [] } = STAFF_COMMANDS.get(fold(word)) ?? {};
    if (takesReport) return completing(rest, (await plans.openReportIdsFor(playerId)).map(String));
    const first = [...completing(rest, words), ...(takesPlayer ? await names('online', rest) : [])];
    const [, second, third] = rest.split(' ');
    return first.length > 0 || second === undefined || third !== undefined ? first : completing(second, afterPlayer);
  }

  async function options(): Promise<string[]> {
    if (argument === undefined) {
      const words = [...WORDS].filter(
        ([each, named]) => usable.includes(named.subcommand) && (word || each === named.subcommand.name),
      );
      const fitting = completing(word, [...words.map(([each]) => each).filter((each) => each !== 'chat'), 'help']);
      return word ? [...fitting, ...(await invitees(word)).filter((name) => !startsWithCommand(name))] : fitting;
    }
    if (!subcommand) return invitees(text.trimStart());
    if (!usable.includes(subcommand)) return [];
    const { name, completes = [] } = subcommand;
    const typed = argument.trimStart();
    if (name === 'admin') return forStaff(typed);
    if (typeof completes !== 'string') return completing(typed, completes).map((rest) => rest.split(' ')[0] as string);
    return name === 'invite' ? invitees(typed) : names(completes, typed);
  }
  return [...new Set(await options())].slice(0, MAX_SUGGESTIONS);
}
