import * as plans from '../../../actors/plans/party-plans.ts';
import { withSingleSpaces } from '../../../actors/records/name-index.ts';
import { outwardLeaderOf } from '../../../machines/party/hidden.ts';
import { may } from '../../../machines/party/roles.ts';
import { joined, type Markup } from '../markup/markup.ts';
import { findOnline, named, typeable } from '../names.ts';
import { type Handler, inOwnParty, msLeft, type Narrations, type Subcommand } from '../topic.ts';
import type { Translator } from '../translator.ts';
import { accept, inviteFrom, TYPED } from './invites.ts';

const MOST_REQUESTS_SHOWN = 5;

const joinOrRequest =
  (type: 'join' | 'request'): Handler =>
  async (sender, typed) => {
    const { tx, queries, actorId, tell } = sender;
    const invite = inviteFrom(await queries.invitesOf(actorId, tx), typed);
    if (invite) return accept(sender, invite);
    const target = await findOnline(sender, typed);
    if (!target) return tell({ refused: 'player-not-online' }, withSingleSpaces(typed));
    if (target.id === actorId) return tell({ refused: 'cannot-target-self' });
    return tell(await plans.joinOrRequestPlayer(tx, type, actorId, target.id, TYPED), target.name);
  };

const answerRequest = (type: 'approve' | 'reject') =>
  inOwnParty(async ({ tx, actorId, tell }, typed, partyId) => {
    const { party } = await tx.lock(partyId);
    const requester = named(
      party.requests.map((request) => request.requester),
      typed,
    );
    if (!may(party, actorId, type)) return tell({ refused: 'not-leader' });
    if (!requester) return tell({ refused: 'join-request-not-found' }, withSingleSpaces(typed));
    return tell(await plans.answerRequest(tx, partyId, { type, actorId }, requester.name), requester.name);
  });

const onAnybody = { argument: '<player>', completes: 'online' } as const;
const onARequester = { argument: '<player>', completes: 'requesters', floods: 'other' } as const;

export const subcommands: Subcommand[] = [
  { name: 'request', ...onAnybody, actions: ['request'], floods: 'invite', run: joinOrRequest('request') },
  { name: 'join', ...onAnybody, actions: ['join'], floods: 'other', run: joinOrRequest('join') },
  { name: 'approve', ...onARequester, actions: ['approve'], run: answerRequest('approve') },
  { name: 'reject', ...onARequester, actions: ['reject'], run: answerRequest('reject') },
];

function prompt(say: Translator, requester: string): Markup {
  const typed = typeable(requester);
  return joined([
    say.line('party.join-request', { requester }),
    say.button('party.join-request.accept', `/party approve ${typed}`, { requester }),
    say.button('party.join-request.deny', `/party reject ${typed}`, { requester }),
    say.button('party.ignore', `/party ignore ${typed}`, { name: requester }),
    say.text('party.join-request.hint', { requester: typed }),
  ]);
}

export const narrations = {
  'party.join-requested'(event, { id, say, typed }) {
    if (id !== event.payload.requesterId) return [prompt(say, event.payload.requesterName)];
    const name = typed?.name ?? outwardLeaderOf(event)?.name ?? '';
    return [say.line('command.request.sent', { name, seconds: Math.ceil(msLeft(event) / 1000) })];
  },

  'requests.shown'({ payload: { requesterNames } }, { say }) {
    const count = requesterNames.length - MOST_REQUESTS_SHOWN;
    const prompts = requesterNames.slice(0, MOST_REQUESTS_SHOWN).map((requester) => prompt(say, requester));
    return [...prompts, count > 0 && say.line('party.join-request.more', { count })];
  },

  'party.join-request-answered'(event, { id, say, typed }) {
    const { requesterId, requesterName: name, outcome } = event.payload;
    if (id === requesterId)
      return [say.line(`party.join-request.${outcome}`, { leader: outwardLeaderOf(event)?.name ?? '' })];
    if (typed) return [say.line(outcome === 'accepted' ? 'command.approve.done' : 'command.reject.done', { name })];
    return [outcome === 'denied' && say.line('party.join-request.denied.other', { requester: name })];
  },

  'request.ended': (
    { payload: { requesterId, requesterName: requester, leaderName: leader, reason } },
    { id, say },
  ) => [
    id === requesterId
      ? say.line(`party.join-request.${reason}`, { leader })
      : say.line('party.join-request.expired.other', { requester }),
  ],
} satisfies Partial<Narrations>;
