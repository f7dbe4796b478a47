// Many players at once: one round trip for their names, one for their records, and one for their parties.
import { isAwaitedAt } from '../../machines/game-server/holds.ts';
import { canSee, type Viewer } from '../../machines/hiding/viewer.ts';
import { isLobby } from '../../machines/party/rules.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER } from '../kinds/player.ts';
import { readSeats } from '../records/arena-index.ts';
import { nameKey, readLastOwner } from '../records/last-names.ts';
import { readOwners } from '../records/name-index.ts';
import { ifReadable } from '../records/reads.ts';
import { seatView } from '../records/views.ts';
import { partiesByIds } from './parties.ts';

/** A name that no online player has may be that of a member who is away. */
async function idsOf(tx: Transaction, viewer: Viewer, names: readonly string[]): Promise<string[]> {
  if (names.length === 0) return [];
  const found = await tx.read(names.map((name) => [readOwners(name), readLastOwner(name)] as const));
  return found.flatMap(([online, last]) => (online.find((owner) => canSee(viewer, owner)) ?? last)?.id ?? []);
}

export async function lookUp(tx: Transaction, viewer: Viewer, ids: readonly string[], names: readonly string[]) {
  const wanted = [...new Set([...ids, ...(await idsOf(tx, viewer, names))])];
  const records = await tx.read(wanted.map((id) => ifReadable(PLAYER.read({ id }))));
  const loaded = records.filter((each) => each !== undefined);
  const onGameServer = (server: string | undefined): server is string =>
    server !== undefined && !isLobby(tx.rules, server);
  const [parties, seats] = await Promise.all([
    partiesByIds(tx, viewer, [...new Set(loaded.flatMap(({ partyId }) => partyId ?? []))]),
    tx.read(loaded.map(({ id, presence: { server } = {} }) => onGameServer(server) && readSeats(server, id))),
  ]);
  const members = new Map(parties.flatMap((party) => party.members.map((member) => [member.id, { member, party }])));
  const [byId, byName] = [new Set(ids), new Set(names.map(nameKey))];

  const players = loaded.flatMap(({ id, presence, hold }, i) => {
    const { member, party } = members.get(id) ?? {};
    const name = presence?.name ?? member?.name;
    if (name === undefined || !canSee(viewer, { id, hidden: presence?.hidden })) return [];
    // The last owner of a name may have come back under another name.
    if (!byId.has(id) && !byName.has(nameKey(name))) return [];
    const held = hold && isAwaitedAt(hold, tx.now) ? hold : undefined;
    const seat = held
      ? { arena: held.arenaId, arenaServer: held.server, ...seatView(held) }
      : { team: seats[i]?.[0]?.team };
    return { id, name, server: presence?.server, partyId: party?.id, ...seat };
  });
  const partyIds = new Set(players.map(({ partyId }) => partyId));
  return { players, parties: parties.filter(({ id }) => partyIds.has(id)) };
}
