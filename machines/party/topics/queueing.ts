// The party's part in waiting for a game: who may begin and end it, and the link to its ticket. machines/queue has the rest.
import { type Decision, update } from '../decision.ts';
import type { Actor } from '../parts.ts';
import type { Play } from '../play-rule.ts';

type Cancel = Actor & { readonly hasTicket: boolean };

export type CancelCommand = { type: 'cancel' } & Cancel;

export const guards = {
  doesNotWait: (_: Decision, { wait }: Play) => wait === undefined,
  roomIsClaimed: (_: Decision, { wait, candidates }: Play) => wait === undefined && candidates.isRoomClaimed === true,
  queueIsFull: (_: Decision, { wait }: Play) => wait?.isQueueFull === true,
  hasNoTicket: (_: Decision, { hasTicket }: Cancel) => !hasTicket,
};

export const changes = {
  linkTicket: (decision: Decision, { ticket }: Play) =>
    decision.party.ticketId === ticket?.id ? decision : update(decision, { ticketId: ticket?.id }),
  unlinkTicket: (decision: Decision) => update(decision, { ticketId: undefined }),
};
