// The party's switches.
import { isRefusal } from '../../../machines/party/refusals.ts';
import {
  type Action,
  hasPermission,
  may,
  PRIVATE_GAME_PERMISSION,
  sizeLimitOf,
} from '../../../machines/party/roles.ts';
import type { Switches } from '../../../machines/party/schema.ts';
import { joined } from '../markup/markup.ts';
import {
  type Handler,
  inOwnParty,
  lineBy,
  type Narrations,
  type Subcommand,
  switchIn,
  withOwnParty,
} from '../topic.ts';
import { wordsIn } from './invites.ts';

const onOff = (isOn: boolean | undefined) => (isOn ? 'on' : 'off');

const setPublic = withOwnParty(async ({ plans, say, actorId, presence, tell }, word, party) => {
  const type = (switchIn(word) ?? !party.public) ? 'makePublic' : 'makePrivate';
  const outcome = await plans.command(party.id, { type, actorId, isTyped: true });
  if (isRefusal(outcome)) return tell(outcome);
  const state = outcome.party.public ? 'opened' : 'closed';
  const line = say.line(outcome.events.length > 0 ? `command.public.${state}` : `command.public.${state}.already`);
  // On other networks, `/party private` starts private games.
  const mayMeanGames = state === 'closed' && presence.permissions?.includes(PRIVATE_GAME_PERMISSION) === true;
  return [joined([line, mayMeanGames && say.text('command.public.private-game')])];
});

const setAllInvite = inOwnParty(async ({ plans, say, actorId, tell }, word, partyId) => {
  const outcome = await plans.command(partyId, { type: 'allInvite', actorId, isOn: switchIn(word) });
  return isRefusal(outcome) ? tell(outcome) : [say.line(`party.all-invite.${onOff(outcome.party.allInvite)}`)];
});

const setMuted = inOwnParty(async ({ plans, say, actorId, tell }, word, partyId) => {
  const outcome = await plans.command(partyId, { type: 'mute', actorId, isOn: switchIn(word) });
  return isRefusal(outcome) ? tell(outcome) : [say.line(`party.mute.${onOff(outcome.party.muted)}`)];
});

/** The bare word does not toggle, or the second of two moderators who type it would undo the first one's mute. */
const mute = withOwnParty(async (sender, word, party) => {
  const isRepeat = !word.trim() && party.muted && may(party, sender.actorId, 'mute');
  return isRepeat ? [sender.say.line('command.mute.already')] : setMuted(sender, word.trim() || 'on');
});

interface Setting {
  /** The word that is typed after `/party settings`. */
  readonly word: string;
  readonly actions: readonly [on: Action, off: Action];
  readonly set: Handler;
}

/** The type makes sure that every switch is shown. */
const SETTINGS = {
  public: { word: 'public', actions: ['makePublic', 'makePrivate'], set: setPublic },
  allInvite: { word: 'allinvite', actions: ['allInvite', 'allInvite'], set: setAllInvite },
  muted: { word: 'mute', actions: ['mute', 'mute'], set: setMuted },
} as const satisfies Record<keyof Switches, Setting>;

const show = withOwnParty(async ({ rules, say, actorId, presence }, _, party) => {
  const rows = (Object.keys(SETTINGS) as (keyof Switches)[]).map((name) => {
    const { word, actions } = SETTINGS[name];
    const [next, action] = party[name] ? (['off', actions[1]] as const) : (['on', actions[0]] as const);
    const command = `/party settings ${word} ${next}`;
    const maySwitch = may(party, actorId, action) && hasPermission(presence.permissions, action);
    return joined([
      say.text(`command.settings.${word}`),
      say.text(`command.settings.${onOff(party[name])}`),
      maySwitch && say.button(`command.settings.turn-${next}`, command, { command }),
      maySwitch && say.text('command.settings.hint', { command }),
    ]);
  });
  return [say.line('command.settings.header', { count: sizeLimitOf(party, rules) }), ...rows];
});

const settings: Handler = (sender, argument) => {
  const [typed, value = ''] = wordsIn(argument.toLowerCase());
  return (
    Object.values(SETTINGS)
      .find(({ word }) => word === typed)
      ?.set(sender, value) ?? show(sender, '')
  );
};

export const subcommands: Subcommand[] = [
  {
    name: 'public',
    aliases: { private: 'off', open: 'on', close: 'off' },
    suggestedFor: ['lock', 'unlock'],
    argument: '<on|off>',
    completes: ['on', 'off'],
    actions: ['makePublic', 'makePrivate'],
    floods: 'other',
    run: setPublic,
  },
  {
    name: 'mute',
    aliases: { unmute: 'off' },
    argument: '[on|off]',
    completes: ['on', 'off'],
    actions: ['mute'],
    floods: 'other',
    run: mute,
  },
  {
    name: 'settings',
    suggestedFor: ['allinvite'],
    argument: '[setting] [on|off]',
    completes: Object.values(SETTINGS).flatMap(({ word }) => [word, `${word} on`, `${word} off`]),
    actions: ['allInvite'],
    isFor: 'members',
    floods: 'other',
    run: settings,
  },
];

export const narrations = {
  'party.visibility-changed': ({ payload }, { say }) => [say.line(payload.public ? 'party.opened' : 'party.closed')],
  'party.all-invite-changed': ({ payload }, { say }) => [say.line(`party.all-invite.${onOff(payload.allInvite)}`)],
  'party.mute-changed': (event, to) => [lineBy(event, to, `party.mute.${onOff(event.payload.muted)}`, {})],
} satisfies Partial<Narrations>;
