// `/party admin`, and what players read about what staff do.
import type { Author } from '../../../actors/plans/staff-plans.ts';
import type { PlayerFile } from '../../../actors/queries/player-files.ts';
import { isRefusal } from '../../../machines/party/refusals.ts';
import { isStaff } from '../../../machines/player/moderation.ts';
import { durationIn, inWords } from '../durations.ts';
import { element, joined, type Markup } from '../markup/markup.ts';
import type { CommandSender, Handler, PlayerNarrations, Subcommand } from '../topic.ts';
import { nameOf, switchIn } from '../topic.ts';
import type { MessageKey, Translator } from '../translator.ts';
import { wordsIn } from './invites.ts';
import { memberRows } from './list.ts';

const MOST_LINES_SHOWN = 20;
const MOST_WORDS_IN_A_NAME = 4;
const LONGEST_REASON = 256;

type WordIn<Key> = Key extends `command.admin.help.${infer Word}` ? Word : never;
type Word = WordIn<MessageKey>;

/** A player whom staff have named. If their name is no longer known, their id stands in for it. */
type Named = PlayerFile & { readonly name: string };

/** Gives nothing if the words do not fit. */
type StaffHandler = (sender: CommandSender, words: string[]) => Promise<Markup[] | undefined>;

const authorOf = ({ actorId, presence, clientId }: CommandSender, reason: string[] = []): Author => ({
  by: presence.name,
  byId: actorId,
  clientId,
  reason: [...reason.join(' ')].slice(0, LONGEST_REASON).join('') || undefined,
});

/** Names may hold spaces, so take the most leading words that make up somebody's name. */
const onPlayer =
  (run: (sender: CommandSender, player: Named, rest: string[]) => ReturnType<StaffHandler>): StaffHandler =>
  async (sender, words) => {
    const { plans, say } = sender;
    if (words.length === 0) return undefined;
    for (let count = Math.min(words.length, MOST_WORDS_IN_A_NAME); count > 0; count--) {
      const id = await plans.identify(words.slice(0, count).join(' '));
      const file = id && (await plans.fileOn(id));
      if (file) return run(sender, { ...file, name: file.name ?? file.id }, words.slice(count));
    }
    return [say.line('command.admin.unknown', { name: words[0] as string })];
  };

/** A player who was reported has often left their party by now, so name the last party in which they spoke. */
async function withoutParty({ plans, viewer, say }: CommandSender, { id, name }: Named): Promise<Markup[]> {
  const lastId = await plans.lastPartySpokenIn(id);
  const last = lastId && (await plans.partyById(viewer, lastId));
  if (!last) return [say.line('command.admin.no-party', { name })];
  return [say.line('command.admin.no-party.spoke', { name, leader: nameOf(last, last.leaderId) })];
}

const info = onPlayer(async (sender, player) => {
  const { plans, viewer, say, now } = sender;
  const { id, name, presence, mute } = player;
  await plans.inspect(authorOf(sender), id);
  const party = await plans.partyOf(viewer, id);
  const where = presence?.server ?? presence?.proxyId;
  const left = mute?.until && inWords(say, mute.until - now);
  return [
    joined([
      where
        ? say.line('command.admin.info.online', { name, server: where })
        : say.line('command.admin.info.offline', { name }),
      presence?.hidden && say.text('command.admin.info.hidden'),
      mute && (left ? say.text('command.admin.info.muted.for', { time: left }) : say.text('command.admin.info.muted')),
    ]),
    [element('click', ['copy_to_clipboard', id], say.text('command.admin.info.id', { id }))],
    ...(party
      ? [say.line('command.admin.info.party', { name, count: party.members.length }), ...memberRows(say, party, now)]
      : await withoutParty(sender, player)),
  ];
});

const chat = onPlayer(async (sender, { id, name }, [page = '1', ...rest]) => {
  const { plans, say, rules, now } = sender;
  if (rest.length > 0 || !/^[1-9]\d*$/.test(page)) return undefined;
  if (rules.chatHistoryMs === 0) return [say.line('command.admin.chat.off')];
  const lines = await plans.chatOfPlayer(authorOf(sender), id);
  const kept = { name, time: inWords(say, rules.chatHistoryMs) };
  if (lines.length === 0) return [say.line('command.admin.chat.none', kept)];

  const shown = Math.min(Number(page), Math.ceil(lines.length / MOST_LINES_SHOWN));
  const end = lines.length - (shown - 1) * MOST_LINES_SHOWN;
  const older = Math.max(end - MOST_LINES_SHOWN, 0);
  return [
    say.line('command.admin.chat.header', kept),
    ...lines
      .slice(older, end)
      .map(({ message, atUs }) =>
        say.text('command.admin.chat.line', { time: inWords(say, now - atUs / 1000), message }),
      ),
    ...(older > 0
      ? [say.text('command.admin.chat.more', { count: older, command: `/party admin chat ${name} ${shown + 1}` })]
      : []),
  ];
});

const disband = onPlayer(async (sender, player, reason) => {
  const { plans, say } = sender;
  const outcome = player.partyId && (await plans.disband(authorOf(sender, reason), player.partyId, player));
  if (!outcome || isRefusal(outcome)) return withoutParty(sender, player);
  return [say.line('command.admin.disband.done', { name: player.name })];
});

const kick = onPlayer(async (sender, { id, name }, reason) => {
  const outcome = await sender.plans.remove(authorOf(sender, reason), id);
  return [sender.say.line(isRefusal(outcome) ? 'command.admin.no-party' : 'command.admin.kick.done', { name })];
});

const mute = onPlayer(async (sender, { id, name }, [duration = '', ...reason]) => {
  const { plans, say, now } = sender;
  const ms = durationIn(duration);
  if (ms === undefined) return [say.line('command.admin.mute.how-long', { name })];
  await plans.mute(authorOf(sender, reason), id, Number.isFinite(ms) ? now + ms : undefined);
  return [
    Number.isFinite(ms)
      ? say.line('command.admin.mute.done.for', { name, time: inWords(say, ms) })
      : say.line('command.admin.mute.done', { name }),
  ];
});

const unmute = onPlayer(async (sender, { id, name, mute }, reason) => {
  await sender.plans.unmute(authorOf(sender, reason), id);
  return [sender.say.line(mute ? 'command.admin.unmute.done' : 'command.admin.unmute.none', { name })];
});

const spyOn = onPlayer(async (sender, { id, name }, reason) => {
  await sender.plans.spy(authorOf(sender, reason), sender.actorId, id);
  return [sender.say.line('command.admin.spy.on', { name })];
});

const spy: StaffHandler = async (sender, words) => {
  if (words.join(' ').toLowerCase() !== 'off') return spyOn(sender, words);
  await sender.plans.spy(authorOf(sender), sender.actorId);
  return [sender.say.line('command.admin.spy.off')];
};

const hide: StaffHandler = async (sender, words) => {
  const { plans, say, actorId, presence } = sender;
  if (!/^(on|off|)$/i.test(words.join(' '))) return undefined;
  const isHidden = switchIn(words[0]) ?? !presence.hidden;
  await plans.hide(authorOf(sender), actorId, isHidden);
  return [say.line(isHidden ? 'command.admin.hide.on' : 'command.admin.hide.off')];
};

interface StaffCommand {
  readonly run: StaffHandler;
  // What tab completion offers.
  readonly takesPlayer?: boolean;
  readonly words?: readonly string[];
  readonly afterPlayer?: readonly string[];
}

export const STAFF_COMMANDS: ReadonlyMap<string, StaffCommand> = new Map(
  Object.entries({
    info: { run: info, takesPlayer: true },
    chat: { run: chat, takesPlayer: true },
    mute: { run: mute, takesPlayer: true, afterPlayer: ['10m', '1h', '1d', '7d', 'forever'] },
    unmute: { run: unmute, takesPlayer: true },
    kick: { run: kick, takesPlayer: true },
    disband: { run: disband, takesPlayer: true },
    spy: { run: spy, takesPlayer: true, words: ['off'] },
    hide: { run: hide, words: ['on', 'off'] },
  } satisfies Record<Word, StaffCommand>),
);

const row = (say: Translator, word: string): Markup => [
  element('click', ['suggest_command', `/party admin ${word} `], say.text(`command.admin.help.${word as Word}`)),
];

const admin: Handler = async (sender, argument) => {
  const { say, presence } = sender;
  if (!isStaff(presence)) return [say.line('command.admin.no-permission')];
  const [first = '', ...words] = wordsIn(argument);
  const word = first.toLowerCase();
  const command = STAFF_COMMANDS.get(word);
  if (!command) return [say.line('command.admin.title'), ...[...STAFF_COMMANDS.keys()].map((each) => row(say, each))];
  return (await command.run(sender, words)) ?? [joined([say.line('command.usage'), row(say, word)])];
};

export const subcommands: Subcommand[] = [
  {
    name: 'admin',
    argument: '[command]',
    actions: [],
    isFor: 'staff',
    floods: 'other',
    isToldByStream: true,
    run: admin,
  },
];

export const narrations = {
  'player.muted': ({ payload: { forMs } }, { say }) => [
    forMs ? say.line('player.muted.for', { time: inWords(say, forMs) }) : say.line('player.muted'),
  ],
  'player.unmuted': (_, { say }) => [say.line('player.unmuted')],
  'chat.spied': ({ payload: { watchedName: name, senderName: sender, message } }, { say }) => [
    say.text('party.chat.spied', { name, sender, message }),
  ],
} satisfies Partial<PlayerNarrations>;
