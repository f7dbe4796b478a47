import type { Verdict } from '../../../machines/party/events.ts';
import { isRefusal } from '../../../machines/party/refusals.ts';
import { withSingleSpaces } from '../../../machines/player/names.ts';
import { joined, type Markup } from '../markup/markup.ts';
import { listOf } from '../names.ts';
import type { CommandSender, Handler, Narrations, PlayerNarrations, Subcommand } from '../topic.ts';
import { failedMove } from './following.ts';
import { describeTicket } from './queue.ts';

const MOST_GAMES_SHOWN = 12;
const LONGEST_GAME_NAME = 32;

const LEFT_OUT = [
  'in-match',
  'playing',
  'asked',
  'asked-too-often',
  'declining',
  'seat-unused',
  'hidden',
  'away',
  'logging-in',
] as const satisfies Verdict[];

async function choices({ plans, say }: CommandSender): Promise<Markup> {
  const games = await plans.games();
  if (games.length === 0) return say.line('command.play.none');
  // If not all fit, the games with most arenas are shown.
  const shown = games.toSorted((a, b) => b.arenas - a.arenas).slice(0, MOST_GAMES_SHOWN);
  const buttons = games
    .filter((each) => shown.includes(each))
    .map(({ game }) => say.button('command.play.game', `/party play ${game}`, { game: say.gameName(game) }));
  return joined([
    say.line('command.play.choose'),
    ...buttons,
    games.length > MOST_GAMES_SHOWN && say.text('command.play.more'),
  ]);
}

const OPTIONS = ['now', 'private'];

function gameAndOptionsIn(typed: string) {
  const [first = '', ...rest] = withSingleSpaces(typed).toLowerCase().split(' ');
  return { game: [first, ...rest.filter((word) => !OPTIONS.includes(word))].join(' '), rest };
}

const play: Handler = async (sender, typed) => {
  const { plans, say, actorId, viewer, tell, tellNews } = sender;
  const { game, rest } = gameAndOptionsIn(typed);
  if (!game) return [await choices(sender)];
  const terms = { waits: true, isTyped: true, goesNow: rest.includes('now'), isPrivate: rest.includes('private') };
  const played = await plans.play(actorId, game, terms);
  if (isRefusal(played)) {
    await plans.noteWish(actorId, { command: 'play', game: game.slice(0, LONGEST_GAME_NAME) });
    return [...tell(played, say.gameName(game)), ...(played.reason === 'unknown-game' ? [await choices(sender)] : [])];
  }

  const { placement, ticket } = played;
  const news = tellNews(played.news);
  if (placement && viewer.partyId) return [...news, ...tell(played)];
  if (placement)
    return [...news, say.line('command.play.done', { game: say.gameName(game), server: placement.server })];
  // A party that was waiting for this game already has no news.
  return news.length > 0 || !ticket ? news : describeTicket(sender, ticket);
};

const again: Handler = async (sender) =>
  sender.lastGame ? play(sender, sender.lastGame) : [sender.say.line('command.again.none'), await choices(sender)];

const rejoin: Handler = async ({ plans, say, actorId, tell }) => {
  const sent = await plans.rejoin(actorId);
  return isRefusal(sent) ? tell(sent) : [say.line('command.rejoin.done', { game: say.gameName(sent.game) })];
};

export const subcommands: Subcommand[] = [
  {
    name: 'play',
    argument: '[game] [now] [private]',
    completes: 'games',
    actions: ['play'],
    floods: 'other',
    prepare: (prepare, typed) => typed && prepare.play(gameAndOptionsIn(typed).game),
    run: play,
  },
  { name: 'again', suggestedFor: ['requeue', 'replay'], actions: ['play'], floods: 'other', run: again },
  { name: 'rejoin', suggestedFor: ['reconnect'], actions: ['rejoin'], floods: 'other', run: rejoin },
];

export const narrations = {
  'play.placed'({ payload: { playerId, playerName: leader, server, members, ...payload } }, { id, say }) {
    const game = say.gameName(payload.game);
    const verdict = members.find((member) => member.id === id)?.verdict;
    if (id !== playerId) {
      if (verdict === 'called') return [say.line('party.play.called', { leader, game, server })];
      const isTold =
        verdict === 'in-match' || verdict === 'declining' || verdict === 'hidden' || verdict === 'seat-unused';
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

  'play.turned-away': ({ payload: { playerName: name, server } }, { say }) => [
    say.line('party.play.turned-away', { name, server }),
  ],
  'play.member-in-match': ({ payload: { playerId, playerName, leaderName: leader, game } }, { id, say }) => [
    id === playerId
      ? say.line('party.play.without-you.in-match', { leader, game: say.gameName(game) })
      : say.line('party.play.left-out.in-match', { names: playerName }),
  ],
  'play.seats-lost': ({ payload: { server } }, { say }) => [say.line('player.seat.lost', { server })],
  'play.called-off': (_, { say }) => [say.line('party.play.called-off')],

  'player.seat-lost': ({ payload }, { say }) => [say.line('player.seat.lost', payload)],
  'player.seat-unused': ({ payload }, { say }) => [say.line('player.seat.unused', payload)],
  'player.placed': ({ payload }, { say }) => [
    say.line('command.play.done', { ...payload, game: say.gameName(payload.game) }),
  ],
  'player.rejoin-offered': ({ payload }, { say }) => [
    joined([
      say.line('player.rejoin.offer', { game: say.gameName(payload.game) }),
      say.button('player.rejoin.button', '/party rejoin'),
      say.text('player.rejoin.hint', { command: '/party rejoin' }),
    ]),
  ],
  'player.summoned': () => [],
  'player.move-failed': ({ payload }, { say }) => [failedMove(say, payload, false)],
} satisfies Partial<Narrations & PlayerNarrations>;
