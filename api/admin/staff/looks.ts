// What the staff page shows about a player, a party or a report. Each look goes into the audit.
import type { Transaction } from '../../../actors/dispatch/transaction.ts';
import { auditedOnce } from '../../../actors/plans/auditing.ts';
import * as staff from '../../../actors/plans/staff-plans.ts';
import { linesIn } from '../../../actors/queries/conversations.ts';
import { partiesByIds, partyById, partyOf } from '../../../actors/queries/parties.ts';
import { fileOn, identify } from '../../../actors/queries/player-files.ts';
import { isUuid } from '../../../infra/uuid.ts';
import { SEES_ALL } from '../../../machines/hiding/viewer.ts';
import { wholeOf } from '../../../machines/player/conversations.ts';
import { PROBLEMS } from '../../problems.ts';
import type { View } from './forms.ts';

const CHAT_PAGE = 500;

/** A party that has ended is known only by its chat. */
const isKnownParty = async (tx: Transaction, id: string) =>
  (await partyById(tx, SEES_ALL, id)) !== undefined || (await linesIn(tx, [wholeOf(id)], { limit: 1 })).length > 0;

async function subjectOf(tx: Transaction, { find, player, party }: View) {
  const text = find ?? player;
  if (text === undefined) return { partyId: party };
  if (isUuid(text) && (await isKnownParty(tx, text.toLowerCase()))) return { partyId: text.toLowerCase() };
  const playerId = await identify(tx, text);
  if (!playerId) return { fault: `Nobody called “${text}” is online or has been lately. You can give a UUID instead.` };
  const isUnknown = find !== undefined && isUuid(text) && (await fileOn(tx, playerId)).name === undefined;
  return isUnknown ? { unknownId: playerId } : { playerId };
}

async function chatIn(tx: Transaction, author: staff.Author, { chat, chatBeforeUs }: View, playerId?: string) {
  const [page, partyId] = [{ limit: CHAT_PAGE, beforeUs: chatBeforeUs }, chat === 'conversation' ? undefined : chat];
  const id = partyId ?? playerId;
  if (!chat || !id) return undefined;
  const look = partyId ? staff.chatOfParty : staff.chatOfPlayer;
  const lines = await auditedOnce(tx, author, `chat ${id}`, () => look(tx, author, id, page));
  const parties = await partiesByIds(tx, SEES_ALL, [...new Set(lines.map((line) => line.partyId))]);
  return {
    title: partyId ? "The party's chat" : 'What they said, and what was said to them',
    lines,
    livePartyIds: parties.map((party) => party.id),
    olderThanUs: lines.length === CHAT_PAGE ? lines[0]?.atUs : undefined,
  };
}

export async function lookAt(tx: Transaction, author: staff.Author, view: View) {
  const { report: reportId } = view;
  const report =
    reportId && (await auditedOnce(tx, author, `report ${reportId}`, () => staff.readReport(tx, author, reportId)));
  if (report && 'refused' in report) return { fault: PROBLEMS[report.refused].detail };
  const { playerId, partyId, ...failure } = report
    ? { playerId: report.report.target.id, partyId: undefined }
    : await subjectOf(tx, view);

  const chat = await chatIn(tx, author, view, playerId);
  if (!playerId) return { ...failure, chat, partyId, party: partyId && (await partyById(tx, SEES_ALL, partyId)) };
  // The entry for a report or for chat says already that the moderator has looked at this player.
  const player = await (report || chat
    ? fileOn(tx, playerId)
    : auditedOnce(tx, author, `info ${playerId}`, () => staff.inspect(tx, author, playerId)));
  return { report, chat, player, party: await partyOf(tx, SEES_ALL, playerId) };
}
