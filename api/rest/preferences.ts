import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import { replacePreferences } from '../../actors/plans/preference-plans.ts';
import type { Queries } from '../../actors/queries/queries.ts';
import { DEFAULT_PREFERENCES, type Preferences } from '../../machines/player/preferences.ts';
import type { Operations } from './operation.ts';

export function preferences(
  dispatcher: Dispatcher,
  queries: Queries,
): Operations<'getPreferences' | 'replacePreferences' | 'deletePreferences'> {
  const replace = (playerId: string, next: Preferences) =>
    dispatcher.run(async (tx) => {
      await tx.load({});
      replacePreferences(tx, playerId, next);
      return { status: 204 } as const;
    });

  return {
    async getPreferences({ params }) {
      const { ignored, ...choices } = await queries.preferencesOf(params.playerId);
      return { status: 200, body: { ...choices, ignored: [...ignored] } };
    },
    replacePreferences: ({ params, body }) => replace(params.playerId, body),
    deletePreferences: ({ params }) => replace(params.playerId, DEFAULT_PREFERENCES),
  };
}
