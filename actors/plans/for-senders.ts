// All that a typed command may do. Its handler gets these functions and no transaction, so it cannot lock, decide or
// read the store by itself.
import type { Transaction } from '../dispatch/transaction.ts';
import { lastPartySpokenIn } from '../queries/conversations.ts';
import { recentCompanyOf } from '../queries/fellows.ts';
import { gameNames, games } from '../queries/games.ts';
import * as names from '../queries/names.ts';
import { invitesOf, partyById, partyOf, preparePartyOf } from '../queries/parties.ts';
import * as files from '../queries/player-files.ts';
import { openReportIdsFor, reportsByIds } from '../queries/player-reports.ts';
import { progressOf, ticketOf } from '../queries/tickets.ts';
import { keepWish, type Wish } from '../records/wishes.ts';
import { prepareChat } from './chat-plans.ts';
import { prepareAnswerToInvite } from './invite-plans.ts';
import { prepareOwnParty } from './locks.ts';
import * as party from './party-plans.ts';
import { preparePlay } from './play-plans.ts';
import * as preferences from './preference-plans.ts';
import { fileReport } from './report-plans.ts';
import * as staff from './staff-plans.ts';

const noteWish = async (tx: Transaction, playerId: string, wish: Wish) =>
  tx.writeBookkeeping([keepWish(tx.store.keys, playerId, wish)]);

const PLANS = {
  ...party,
  ...preferences,
  ...staff,
  ...names,
  ...files,
  fileReport,
  gameNames,
  games,
  invitesOf,
  lastPartySpokenIn,
  noteWish,
  openReportIdsFor,
  partyById,
  partyOf,
  progressOf,
  recentCompanyOf,
  reportsByIds,
  ticketOf,
};

type Bound<Plan> = Plan extends (tx: Transaction, ...args: infer Args) => infer Answer
  ? (...args: Args) => Answer
  : never;

export type SenderPlans = { readonly [Name in keyof typeof PLANS]: Bound<(typeof PLANS)[Name]> };

/** What a typed command can declare before its sender is loaded, to have that read in the same round trip. */
export const preparationsIn = (tx: Transaction, actorId: string) => ({
  chat: () => prepareChat(tx, actorId),
  answerToInvite: () => prepareAnswerToInvite(tx, actorId),
  names: (typed: readonly string[]) => names.prepareNames(tx, typed),
  play: (game: string) => preparePlay(tx, actorId, game),
  readOwnParty: () => preparePartyOf(tx, actorId),
  changeOwnParty: () => prepareOwnParty(tx, actorId),
});

export type Preparations = ReturnType<typeof preparationsIn>;

/** Each call is an attempt of its own, so one refusal in a line of several invites discards only its own writes. */
export const plansIn = (tx: Transaction): SenderPlans =>
  new Proxy(PLANS as never, {
    get:
      (plans: Record<string, (...args: unknown[]) => Promise<unknown>>, name: string) =>
      (...args: unknown[]) =>
        tx.attempt(async () => plans[name]?.(tx, ...args)),
  }) as unknown as SenderPlans;
