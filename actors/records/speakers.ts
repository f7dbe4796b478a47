// The parties that each player has lately spoken in. A key for each player would take over twice the memory, so all
// players share 65,536 sorted sets. An entry names a player, a party and how long it is kept. Its score is its expiry.
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import type { ChatLine, Span } from '../../machines/player/conversations.ts';
import { readScored } from './indexes.ts';
import { placeOf } from './notes.ts';
import { mapRead, type Read, storeTimeUs } from './reads.ts';

export function noteSpeaker(keys: Keys, { senderId, partyId, atUs }: ChatLine, keptMs: number): Op[] {
  const [key, name] = placeOf(keys, 'speakers', senderId);
  return [
    ['ZADD', key, `${atUs + keptMs * 1000}`, `${name}\t${partyId}\t${keptMs}`],
    ['ZREMRANGEBYSCORE', key, '-inf', `${atUs}`],
    // Entries from under a longer history must outlive this one.
    ['PEXPIRE', key, `${keptMs}`, 'NX'],
    ['PEXPIRE', key, `${keptMs}`, 'GT'],
  ];
}

type Spoken = Span & { readonly removal: Op; readonly endsUs: number };

/** Includes the entries that have expired and are still stored, and those of 0.2.0, which had a key for each player. */
export const readSpoken =
  (playerId: string): Read<Spoken[]> =>
  (batch) => {
    const { keys } = batch.store;
    const [[key, name], formerKey] = [placeOf(keys, 'speakers', playerId), keys.formerSpeaker(playerId)];
    function decode(entry: string, endsUs: number): Spoken[] {
      const [speaker, partyId = '', keptMs] = entry.split('\t');
      const toUs = endsUs - Number(keptMs) * 1000;
      return speaker === name ? [{ partyId, fromUs: 0, toUs, endsUs, removal: ['ZREM', key, entry] }] : [];
    }
    const decodeFormer = (partyId: string, toUs: number): Spoken[] => [
      { partyId, fromUs: 0, toUs, endsUs: Number.POSITIVE_INFINITY, removal: ['ZREM', formerKey, partyId] },
    ];
    const reads = [readScored(() => key, 0, decode), readScored(() => formerKey, 0, decodeFormer)];
    return mapRead(reads, (found) => found.flat(2))(batch);
  };

/** Each party's chat up to the player's last line there. The latest party comes last. */
export const readPartiesSpokenIn = (playerId: string): Read<Span[]> =>
  mapRead([readSpoken(playerId), storeTimeUs], ([spoken, nowUs]) =>
    spoken.filter(({ endsUs }) => nowUs < endsUs).sort((a, b) => a.toUs - b.toUs),
  );
