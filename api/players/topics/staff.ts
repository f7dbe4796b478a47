// `/party admin`, and what players read about what staff do.
import { MOST_LINES_READ } from '../../../actors/queries/conversations.ts';
import type { PlayerFile } from '../../../actors/queries/player-files.ts';
import { isHiddenByPlugin } from '../../../machines/hiding/sources.ts';
import { isRefusal } from '../../../machines/party/refusals.ts';
import { isStaff } from '../../../machines/player/moderation.ts';
import { byPlugins, type Mute } from '../../../machines/player/mutes.ts';
import { inWords } from '../durations.ts';
import { clickable, joined, type Markup } from '../markup/markup.ts';
import { namesAtStartOf } from '../name-and-reason.ts';
import { authorOf, conversationPage, pageIn, type StaffHandler } from '../staff-command.ts';
import type { CommandSender, Handler, PlayerNarrations, Subcommand } from '../topic.ts';
import { nameOf, switchIn } from '../topic.ts';
import type { MessageKey, Translator } from '../translator.ts';
import { lengthAtStartOf } from '../typed-lengths.ts';
import { wordsIn } from './invites.ts';
import { memberRows } from './list.ts';
import { closeReport, listReports, readReport } from './reports.ts';

type WordIn<Key> = Key extends `command.admin.help.${infer Word}` ? Word : never;
type Word = WordIn<MessageKey>;

/** A player whom staff have named. If their name is no longer known, their id stands in for it. */
type Named = PlayerFile & { readonly name: string };

/** Names may hold spaces, so take the most leading words that make up somebody's name. */
const onPlayer =
  (run: (sender: CommandSender, player: Named, rest: string[]) => ReturnType<StaffHandler>): StaffHandler =>
  async (sender, words) => {
    const { plans, say } = sender;
    if (words.length === 0) return undefined;
    for (const { name, rest } of namesAtStartOf(words)) {
      const id = await plans.identify(name);
      const file = id && (await plans.fileOn(id));
      if (file) return run(sender, { ...file, name: file.name ?? file.id }, rest);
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

function muteRow({ say, now }: CommandSender, { isByStaff, source: named, until }: Mute): Markup {
  const source = isByStaff
    ? say.text('command.admin.mutes.staff')
    : named
      ? say.text('command.admin.mutes.named', { source: named })
      : say.text('command.admin.mutes.plugin');
  return until
    ? say.text('command.admin.mutes.row.for', { source, time: inWords(say, until - now) })
    : say.text('command.admin.mutes.row', { source });
}

const muteRows = (
  sender: CommandSender,
  title: 'command.admin.mute.others' | 'command.admin.unmute.others',
  mutes: readonly Mute[],
) => (mutes.length > 0 ? [sender.say.text(title), ...mutes.map((each) => muteRow(sender, each))] : []);

const info = onPlayer(async (sender, player) => {
  const { plans, viewer, say, now } = sender;
  const { id, name, presence, mutes } = player;
  const [mute] = mutes;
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
    ...mutes.map((each) => muteRow(sender, each)),
    clickable('copy_to_clipboard', id, say.text('command.admin.info.id', { id })),
    ...(party
      ? [say.line('command.admin.info.party', { name, count: party.members.length }), ...memberRows(say, party, now)]
      : await withoutParty(sender, player)),
  ];
});

const chat = onPlayer(async (sender, { id, name }, words) => {
  const [{ plans, say, rules }, page] = [sender, pageIn(words)];
  if (!page) return undefined;
  if (rules.chatHistoryMs === 0) return [say.line('command.admin.chat.off')];
  const lines = await plans.chatOfPlayer(authorOf(sender), id, { limit: MOST_LINES_READ });
  const kept = { name, time: inWords(say, rules.chatHistoryMs) };
  if (lines.length === 0) return [say.line('command.admin.chat.none', kept)];
  return [
    say.line('command.admin.conversation.header', kept),
    ...conversationPage(sender, lines, page, `/party admin chat ${name}`),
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

const mute = onPlayer(async (sender, { id, name }, words) => {
  const { plans, say, now } = sender;
  const length = lengthAtStartOf(words.join(' '));
  if (length === 'none') return [say.line('command.admin.mute.how-long', { name })];
  if (length === 'unclear') return [say.line('command.admin.mute.unclear')];
  const { ms, rest: reason } = length;
  const others = await plans.mute(authorOf(sender, [reason]), id, Number.isFinite(ms) ? now + ms : undefined);
  return [
    Number.isFinite(ms)
      ? say.line('command.admin.mute.done.for', { name, time: inWords(say, ms) })
      : say.line('command.admin.mute.done', { name }),
    ...muteRows(sender, 'command.admin.mute.others', others),
  ];
});

const unmute = onPlayer(async (sender, { id, name, mutes }, reason) => {
  await sender.plans.unmute(authorOf(sender, reason), id);
  return [
    sender.say.line(mutes.length > 0 ? 'command.admin.unmute.done' : 'command.admin.unmute.none', { name }),
    ...muteRows(sender, 'command.admin.unmute.others', byPlugins(mutes)),
  ];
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
  const isHidden = switchIn(words[0]) ?? true;
  await plans.hide(authorOf(sender), actorId, isHidden);
  if (isHidden) return [say.line('command.admin.hide.on')];
  return [say.line(isHiddenByPlugin(presence) ? 'command.admin.hide.by-plugin' : 'command.admin.hide.off')];
};

interface StaffCommand {
  readonly run: StaffHandler;
  // What tab completion offers.
  readonly takesPlayer?: boolean;
  readonly takesReport?: boolean;
  readonly words?: readonly string[];
  readonly afterPlayer?: readonly string[];
}

export const STAFF_COMMANDS: ReadonlyMap<string, StaffCommand> = new Map(
  Object.entries({
    reports: { run: listReports },
    report: { run: readReport, takesReport: true },
    close: { run: closeReport, takesReport: true },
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

const row = (say: Translator, word: string): Markup =>
  clickable('suggest_command', `/party admin ${word} `, say.text(`command.admin.help.${word as Word}`));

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
  'player.muted': ({ payload: { forMs, isOutlasted } }, { say }) => [
    forMs ? say.line('player.muted.for', { time: inWords(say, forMs) }) : say.line('player.muted'),
    isOutlasted === true && say.text('player.muted.outlasted'),
  ],
  'player.unmuted': (_, { say }) => [say.line('player.unmuted')],
  'chat.spied': ({ payload: { watchedName: name, senderName: sender, message } }, { say }) => [
    say.text('party.chat.spied', { name, sender, message }),
  ],
} satisfies Partial<PlayerNarrations>;
