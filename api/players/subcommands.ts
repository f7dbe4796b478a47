// Everything that a player can type. The help, the usages and tab completion follow from this table.
import type { FloodKind } from '../../actors/plans/flood.ts';
import * as run from './replies.ts';

/** Whose names fit an argument. */
export type NameSource = 'online' | 'members' | 'inviters' | 'requesters';

export interface Subcommand {
  readonly name: string;
  /** As the help shows it: in angle brackets if it is needed, in square ones if not. */
  readonly argument?: string;
  readonly completes?: NameSource | readonly string[];
  /** Which of the typist's limits it counts against. */
  readonly floods: FloodKind;
  readonly run: run.Reply;
}

export const SUBCOMMANDS: readonly Subcommand[] = [
  { name: 'create', floods: 'other', run: run.create },
  { name: 'invite', argument: '<player>', completes: 'online', floods: 'invite', run: run.invite },
  { name: 'accept', argument: '[inviter]', completes: 'inviters', floods: 'other', run: run.answerInvite('accept') },
  { name: 'deny', argument: '[inviter]', completes: 'inviters', floods: 'other', run: run.answerInvite('deny') },
  { name: 'public', argument: '<on|off>', completes: ['on', 'off'], floods: 'other', run: run.setPublic },
  { name: 'request', argument: '<player>', completes: 'online', floods: 'invite', run: run.approach('request') },
  { name: 'join', argument: '<player>', completes: 'online', floods: 'other', run: run.approach('join') },
  {
    name: 'approve',
    argument: '<player>',
    completes: 'requesters',
    floods: 'other',
    run: run.answerRequest('approve'),
  },
  { name: 'reject', argument: '<player>', completes: 'requesters', floods: 'other', run: run.answerRequest('reject') },
  { name: 'leave', floods: 'exit', run: run.leave },
  { name: 'kick', argument: '<player>', completes: 'members', floods: 'exit', run: run.onMember('kick') },
  { name: 'promote', argument: '<player>', completes: 'members', floods: 'other', run: run.onMember('promote') },
  { name: 'disband', floods: 'exit', run: run.disband },
  { name: 'list', floods: 'read', run: run.list },
  { name: 'warp', floods: 'other', run: run.warp },
  { name: 'chat', argument: '<message>', floods: 'chat', run: run.chat },
];

export const spellingOf = ({ name }: Subcommand): string => (name === 'chat' ? '/pc' : `/party ${name}`);

export interface ParsedLine {
  /** As typed, in lower case; empty if there is none. */
  readonly word: string;
  readonly subcommand: Subcommand | undefined;
  /** `undefined` until a space follows the word. Chat keeps its inner spaces, and names do not. */
  readonly argument: string | undefined;
}

export function parseLine(typed: string): ParsedLine {
  const line = typed
    .toWellFormed()
    .replaceAll(/\r\n|[\p{Cc}\u2028\u2029]/gu, ' ')
    .replace(/^\s*\/?pc(?=\s|$)/i, 'party chat');
  const [, typedWord = '', rest] = /^\s*\/?(?:party|p)\s+(\S*)(?:\s+(.*))?$/is.exec(line) ?? [];
  const word = typedWord.toLowerCase();
  const subcommand = SUBCOMMANDS.find(({ name }) => name === word);
  return { word, subcommand, argument: word === 'chat' ? rest : rest?.replaceAll(/ +/g, ' ') };
}
