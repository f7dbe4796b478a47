// What a player chooses for themselves.
import { refusal } from '../../../machines/party/refusals.ts';
import { named, withSingleSpaces } from '../../../machines/player/names.ts';
import { type FollowPreference, MAX_IGNORED } from '../../../machines/player/preferences.ts';
import { typeable, withCommas } from '../names.ts';
import { type Handler, type Subcommand, switchIn } from '../topic.ts';

const NAMES_PER_LINE = 20;

const invites: Handler = async ({ plans, say, actorId }, word) => {
  const now = (await plans.preferencesOf(actorId)).invites;
  if (!word.trim()) return [say.line(`command.invites.${now}`)];
  const isOn = word.trim().toLowerCase() === 'toggle' ? now === 'off' : switchIn(word);
  await plans.choose(actorId, 'invites', isOn ? 'on' : 'off');
  return [say.line(isOn ? 'command.invites.on' : 'command.invites.off')];
};

const follow: Handler = async ({ plans, say, actorId }, word) => {
  const chosen = word.trim().toLowerCase() as FollowPreference | '';
  if (chosen) await plans.choose(actorId, 'follow', chosen);
  return [say.line(`command.follow.${chosen || (await plans.preferencesOf(actorId)).follow}`)];
};

const ignore: Handler = async ({ plans, viewer, say, actorId, tell }, text) => {
  if (!text.trim()) {
    const names = (await plans.preferencesOf(actorId)).ignored.map(({ name }) => name);
    if (names.length === 0) return [say.line('command.ignore.none')];
    return names.flatMap((_, i) =>
      i % NAMES_PER_LINE
        ? []
        : [say.line('command.ignore.list', { names: withCommas(say, names.slice(i, i + NAMES_PER_LINE)) })],
    );
  }

  // A player who has logged off can still be ignored, by any name that the sender has seen.
  const [held, party] = [await plans.invitesOf(viewer, actorId), await plans.partyOf(viewer, actorId)];
  const known = [
    ...held.map(({ invite }) => invite.inviter),
    ...(party?.requests.map(({ requester }) => requester) ?? []),
    ...(party?.members ?? []),
  ];
  const typed = await plans.fullName(actorId, text, known);
  const other = (await plans.findOnline(actorId, typed)) ?? named(known, typed) ?? (await plans.findLastOwner(typed));
  if (!other) return tell(refusal('player-not-online'), withSingleSpaces(typed));
  if (other.id === actorId) return tell(refusal('cannot-target-self'));
  if (!(await plans.ignore(actorId, other))) return [say.line('command.ignore.full', { count: MAX_IGNORED })];
  return [say.line('command.ignore.done', { name: other.name, command: `/party unignore ${typeable(other.name)}` })];
};

const unignore: Handler = async ({ plans, say, actorId }, text) => {
  const { ignored } = await plans.preferencesOf(actorId);
  const typed = await plans.fullName(actorId, text, ignored);
  // The ignored player may have changed their name since.
  const online = await plans.findOnline(actorId, typed);
  const other = named(ignored, typed) ?? (ignored.some(({ id }) => id === online?.id) ? online : undefined);
  if (!other) return [say.line('command.unignore.none', { name: withSingleSpaces(typed) })];
  await plans.unignore(actorId, other.id);
  return [say.line('command.unignore.done', { name: other.name })];
};

const own = { actions: [], isFor: 'anyone', floods: 'other' } as const;

export const subcommands: Subcommand[] = [
  {
    name: 'invites',
    aliases: { toggle: 'toggle' },
    argument: '[on|off|toggle]',
    completes: ['on', 'off', 'toggle'],
    ...own,
    run: invites,
  },
  {
    name: 'follow',
    aliases: { unfollow: 'off' },
    argument: '[on|ask|off]',
    completes: ['on', 'ask', 'off'],
    ...own,
    run: follow,
  },
  {
    name: 'ignore',
    aliases: { block: '' },
    suggestedFor: ['blacklist'],
    argument: '[player]',
    completes: 'online',
    ...own,
    run: ignore,
  },
  { name: 'unignore', aliases: { unblock: '' }, argument: '<player>', completes: 'ignored', ...own, run: unignore },
];
