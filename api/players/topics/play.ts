import type { Verdict } from '../../../machines/party/events.ts';
import { isRefusal } from '../../../machines/party/refusals.ts';
import { withSingleSpaces } from '../../../machines/player/names.ts';
import { joined, type Markup } from '../markup/markup.ts';
import { listOf } from '../names.ts';
import type { CommandSender, Handler, Narrations, PlayerNarrations, Subcommand } from '../topic.ts';
import { failedMove } from './following.ts';

const MOST_GAMES_SHOWN = 12;

const LEFT_OUT = ['in-match', 'asked', 'declining', 'hidden', 'away', 'logging-in'] as const satisfies Verdict[];

async function choices({ plans, say }: CommandSender): Promise<Markup> {
  const names = await plans.gameNames();
  if (names.length === 0) return say.line('command.play.none');
  const buttons = names
    .slice(0, MOST_GAMES_SHOWN)
    .map((game) => say.button('command.play.game', `/party play ${game}`, { game }));
  return joined([
    say.line('command.play.choose'),
    ...buttons,
    names.length > MOST_GAMES_SHOWN && say.text('command.play.more'),
  ]);
}

const play: Handler = async (sender, typed) => {
  const { plans, say, actorId, viewer, tell } = sender;
  const game = withSingleSpaces(typed).toLowerCase();
  if (!game) return [await choices(sender)];
  const placed = await plans.play(actorId, game);
  if (isRefusal(placed))
    return [...tell(placed, game), ...(placed.refused === 'unknown-game' ? [await choices(sender)] : [])];
  return viewer.partyId ? tell(placed) : [say.line('command.play.done', { game, server: placed.placement.server })];
};

export const subcommands: Subcommand[] = [
  { name: 'play', argument: '[game]', completes: 'games', actions: ['play'], floods: 'other', run: play },
];

export const narrations = {
  'play.placed'({ payload: { playerId, playerName: leader, game, server, members } }, { id, say }) {
    const verdict = members.find((member) => member.id === id)?.verdict;
    if (id !== playerId) {
      if (verdict === 'called') return [say.line('party.play.called', { leader, game, server })];
      const isTold = verdict === 'in-match' || verdict === 'declining' || verdict === 'hidden';
      return [isTold && say.line(`party.play.without-you.${verdict}`, { leader, game })];
    }

    const namesOf = (wanted: Verdict) => {
      const names = members.filter((member) => member.verdict === wanted && member.id !== id).map(({ name }) => name);
      return names.length > 0 && { names: listOf(say, names) };
    };
    const called = namesOf('called');
    return [
      joined([say.line('command.play.done', { game, server }), called && say.text('command.play.with', called)]),
      ...LEFT_OUT.map((reason) => {
        const those = namesOf(reason);
        return those && say.line(`party.play.left-out.${reason}`, those);
      }),
    ];
  },

  'player.placed': ({ payload }, { say }) => [say.line('command.play.done', payload)],
  'player.summoned': () => [],
  'player.move-failed': ({ payload }, { say }) => [failedMove(say, payload, false)],
} satisfies Partial<Narrations & PlayerNarrations>;
