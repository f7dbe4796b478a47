// Waiting for a game.
import { isRefusal } from '../../../machines/party/refusals.ts';
import type { QueueStatus } from '../../../machines/player/events.ts';
import { statusOf } from '../../../machines/queue/news.ts';
import { playerIdsOf, type Standing, type Ticket } from '../../../machines/queue/schema.ts';
import { inWords } from '../durations.ts';
import { joined, type Markup } from '../markup/markup.ts';
import { listOf } from '../names.ts';
import type { CommandSender, Handler, PlayerNarrations, Subcommand } from '../topic.ts';
import type { Translator } from '../translator.ts';

type Wish = Pick<QueueStatus, 'game' | 'isPrivate'>;

const playCommand = ({ game, isPrivate }: Wish): string => `/party play ${game}${isPrivate ? ' private' : ''}`;

/** An estimate is not good to the second. */
const roughly = (seconds: number) =>
  seconds < 60 ? Math.ceil(seconds / 10) * 10_000 : Math.round(seconds / 60) * 60_000;

function statusLines(say: Translator, status: QueueStatus, listenerId: string): (Markup | false)[] {
  const { occasion, position, estimateSeconds, isPrivate } = status;
  const game = say.gameName(status.game);
  if (!status.countedIds.includes(listenerId)) return [say.line('queue.without-you', { game })];
  return [
    joined([
      say.line(`queue.${occasion}`, { game, position }),
      isPrivate === true && occasion !== 'progress' && say.text('queue.private'),
      estimateSeconds !== undefined && say.text('queue.estimate', { time: inWords(say, roughly(estimateSeconds)) }),
    ]),
    !status.hasServers && say.line('queue.no-servers', { game }),
  ];
}

/** For a player who asks, and has not followed the news. */
export async function describeTicket({ plans, say, actorId }: CommandSender, ticket: Ticket): Promise<Markup[]> {
  if (ticket.state === 'called') return [say.line('queue.called', { game: say.gameName(ticket.game) })];
  const namesOf = (wanted: Standing) =>
    ticket.lineup.flatMap(({ name, standing }) => (standing === wanted ? name : []));
  const awaited = (['in-match', 'asked'] as const).map(
    (standing) =>
      namesOf(standing).length > 0 &&
      say.line(`queue.gathering.${standing}`, { names: listOf(say, namesOf(standing)) }),
  );
  const status = statusOf(ticket, await plans.progressOf(ticket), 'joined');
  return [...statusLines(say, status, actorId), ...awaited].filter((line) => line !== false);
}

const show: Handler = async (sender) => {
  const ticket = await sender.plans.ticketOf(sender.viewer, sender.actorId);
  return ticket ? describeTicket(sender, ticket) : [sender.say.line('problem.not-queued')];
};

const cancel: Handler = async ({ plans, viewer, actorId, tell, tellNews }) => {
  const cancelled = await plans.cancel(viewer, actorId);
  return isRefusal(cancelled) ? tell(cancelled) : tellNews(cancelled.news);
};

const come: Handler = async ({ plans, viewer, actorId, say, tell, tellNews }) => {
  const agreed = await plans.comeAlong(viewer, actorId);
  if (isRefusal(agreed))
    return agreed.reason === 'party-too-large' ? [say.line('command.come.too-large')] : tell(agreed);
  const comes = playerIdsOf(agreed.ticket).includes(actorId);
  const game = say.gameName(agreed.ticket.game);
  return [
    comes ? say.line('command.come.done', { game }) : say.line('command.come.too-late'),
    ...tellNews(agreed.news),
  ];
};

export const subcommands: Subcommand[] = [
  { name: 'queue', suggestedFor: ['position'], actions: [], isFor: 'anyone in a queue', floods: 'read', run: show },
  { name: 'cancel', suggestedFor: ['unqueue', 'leavequeue'], actions: ['cancel'], floods: 'exit', run: cancel },
  { name: 'come', actions: [], isFor: 'anyone in a queue', floods: 'other', run: come },
];

export const narrations = {
  'queue.status': ({ payload }, { id, say }) => statusLines(say, payload, id),

  'queue.gathering'({ payload }, { id, say }) {
    const { standing, players, leaderId, seconds } = payload;
    const [game, others] = [say.gameName(payload.game), players.filter((player) => player.id !== id)];
    const mayGoNow = id === leaderId && standing !== 'unanswered';
    return [
      others.length < players.length &&
        joined([
          say.line(`queue.you.${standing}`, { game, seconds }),
          standing !== 'in-match' && say.button('queue.come', '/party come'),
        ]),
      others.length > 0 &&
        joined([
          say.line(`queue.gathering.${standing}`, {
            names: listOf(
              say,
              others.map(({ name }) => name),
            ),
          }),
          mayGoNow && say.button('queue.go-now', `${playCommand(payload)} now`),
        ]),
    ];
  },

  'queue.ready': ({ payload }, { say }) => [say.line('queue.ready', { game: say.gameName(payload.game) })],
  'queue.ended': ({ payload }, { say }) => [
    say.line(`queue.ended.${payload.ending}`, { game: say.gameName(payload.game) }),
  ],
} satisfies Partial<PlayerNarrations>;
