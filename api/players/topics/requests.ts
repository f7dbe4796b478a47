import { visibleLeaderOf } from '../../../machines/hiding/viewer.ts';
import { isRefusal, refusal } from '../../../machines/party/refusals.ts';
import { named, withSingleSpaces } from '../../../machines/player/names.ts';
import { joined, type Markup } from '../markup/markup.ts';
import { typeable } from '../names.ts';
import { type Handler, lineBy, msLeft, type Narrations, type Subcommand, withOwnParty } from '../topic.ts';
import type { Translator } from '../translator.ts';

const MOST_REQUESTS_SHOWN = 5;

const joinOrRequest =
  (type: 'join' | 'request'): Handler =>
  async ({ plans, actorId, tell }, typed) => {
    const outcome = await plans.askOrAccept(type, actorId, typed);
    if (isRefusal(outcome) && outcome.subject)
      await plans.noteWish(actorId, { command: type, targetId: outcome.subject.id });
    return tell(outcome, withSingleSpaces(typed));
  };

const answerRequest = (type: 'approve' | 'reject') =>
  withOwnParty(async ({ plans, actorId, tell }, text, { id, requests }) => {
    const requesters = requests.map((request) => request.requester);
    const typed = await plans.fullName(actorId, text, requesters);
    const requester = named(requesters, typed);
    const name = requester?.name ?? withSingleSpaces(typed);
    const outcome = await plans.answerRequest(id, { type, actorId }, name);
    // The sender wants to know that nobody of that name has asked, not whether that player is online.
    const isUnknown = !requester && isRefusal(outcome) && outcome.refused === 'player-not-online';
    return tell(isUnknown ? refusal('join-request-not-found') : outcome, name);
  });

const onAnybody = { argument: '<player>', completes: 'online' } as const;
const onARequester = { argument: '<player>', completes: 'requesters', floods: 'other' } as const;

export const subcommands: Subcommand[] = [
  {
    name: 'request',
    aliases: { ask: '' },
    ...onAnybody,
    actions: ['request'],
    floods: 'invite',
    run: joinOrRequest('request'),
  },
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
    const name = typed?.name ?? visibleLeaderOf(event)?.name ?? '';
    return [say.line('command.request.sent', { name, seconds: Math.ceil(msLeft(event) / 1000) })];
  },

  'requests.shown'({ payload: { requesterNames } }, { say }) {
    const count = requesterNames.length - MOST_REQUESTS_SHOWN;
    const prompts = requesterNames.slice(0, MOST_REQUESTS_SHOWN).map((requester) => prompt(say, requester));
    return [...prompts, count > 0 && say.line('party.join-request.more', { count })];
  },

  'party.join-request-answered'(event, to) {
    const { id, say, typed } = to;
    const { requesterId, requesterName: name, outcome } = event.payload;
    const leader = visibleLeaderOf(event)?.name ?? '';
    if (id === requesterId && outcome === 'denied' && event.by?.name === leader)
      return [say.fullerLine('party.join-request.denied.by-leader', 'party.join-request.denied', { leader })];
    if (id === requesterId) return [lineBy(event, to, `party.join-request.${outcome}`, { leader })];
    if (typed) return [say.line(outcome === 'accepted' ? 'command.approve.done' : 'command.reject.done', { name })];
    return [outcome === 'denied' && lineBy(event, to, 'party.join-request.denied.other', { requester: name })];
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
