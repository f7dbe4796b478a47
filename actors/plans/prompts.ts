// The times at which a sender has put prompts before other players.
import { PROMPT_WINDOW_MS, waitBeforePromptMs, withPrompt } from '../../machines/player/prompts.ts';
import type { Transaction } from '../dispatch/transaction.ts';

export interface Prompts {
  /** For how long the sender must wait before they may prompt all of them. */
  readonly promptWaitMs: number;
  /** Has the commit count one more for each. */
  count(): void;
}

/** Servers that call REST are not limited. */
export const UNLIMITED: Prompts = { promptWaitMs: 0, count() {} };

export async function loadPrompts(tx: Transaction, senderId: string, playerIds: readonly string[]): Promise<Prompts> {
  const reads = playerIds.map((id) => ['GET', tx.store.keys.prompts(senderId, id)] as const);
  const { also } = await tx.load({ also: reads });
  const histories = reads.map((read, i) => {
    const stored = typeof also[i] === 'string' ? also[i] : '';
    return { read, stored, times: stored ? stored.split(',').map(Number) : [] };
  });
  return {
    promptWaitMs: Math.max(0, ...histories.map(({ times }) => waitBeforePromptMs(times, tx.now))),
    count() {
      for (const { read, stored, times } of histories) {
        tx.expect([read, stored]);
        tx.count(['SET', read[1], withPrompt(times, tx.now).join(), 'PX', String(PROMPT_WINDOW_MS)]);
      }
    },
  };
}
