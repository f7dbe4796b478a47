// Upgrades a game server from format 1, whose record had all its holds, and which was in fewer indexes.
import type { Upgrade } from './formats.ts';

/** The server's next commit moves `formerHolds` to their arenas, and adds the index entries. */
export const withFormerHolds: Upgrade = ({ holds, ...server }) => ({
  ...server,
  formerHolds: Array.isArray(holds) ? holds.map((hold) => ({ state: 'travelling', ...hold })) : holds,
});
