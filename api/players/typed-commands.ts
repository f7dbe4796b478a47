// The routes by which a proxy passes on what its players type.

import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import { applyReport } from '../../actors/presence/reports.ts';
import { merged } from '../../machines/immutable.ts';
import { refreshed } from '../../machines/player/presence.ts';
import type { Presence } from '../../machines/player/schema.ts';
import { clientOf } from '../access.ts';
import type { Operations } from '../rest/operation.ts';
import { answerLine, meaningOf } from './answer-line.ts';
import type { Languages } from './languages.ts';
import { serializeLines } from './markup/markup.ts';
import { suggestionsFor } from './suggestions.ts';

/** A plugin retries a line only for seconds, and players type far more often than servers call REST. */
const ANSWER_KEPT_MS = 10 * 60_000;

/** Thrown to end a plan early: the line has come with a language or permissions that differ from the stored ones. */
class SessionChanged {}

export const typedCommands = (dispatcher: Dispatcher, languages: Languages): Operations<'runCommand' | 'suggest'> => ({
  async runCommand({ params: { playerId: actorId }, body, idempotency, res }) {
    const [meaning, locale, chatCommand] = [
      meaningOf(body.line),
      body.locale ?? undefined,
      body.chatCommand ?? undefined,
    ];
    const refresh = refreshed({ locale, permissions: body.permissions ?? undefined });

    const attempt = (checksSession: boolean) =>
      dispatcher.run(
        async (tx) => {
          function checkPresence(presence: Presence | undefined): void {
            if (checksSession && refresh(presence, tx.nowUs) !== presence) throw new SessionChanged();
          }
          const typist = { actorId, clientId: clientOf(res).id, locale, chatCommand, checkPresence };
          const messages = serializeLines(await answerLine(tx, languages, typist, meaning));
          return { status: 200, body: { messages } } as const;
        },
        idempotency && merged(idempotency, { keepMs: ANSWER_KEPT_MS }),
        meaning.subcommand?.isToldByStream ? undefined : actorId,
      );
    // The session is compared only once we hold the Idempotency-Key, so that a late retry cannot change the player.
    return attempt(true).catch(async (error) => {
      if (!(error instanceof SessionChanged)) throw error;
      await dispatcher.run((tx) => applyReport(tx, actorId, refresh));
      return attempt(false);
    });
  },

  suggest: ({ params, query }) =>
    dispatcher.run(async (tx) => ({
      status: 200,
      body: { suggestions: await suggestionsFor(tx, params.playerId, query().line) },
    })),
});
