import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import { preferencesOf, replacePreferences } from '../../actors/plans/preference-plans.ts';
import { DEFAULT_PREFERENCES, type Preferences } from '../../machines/player/preferences.ts';
import type { Operations } from './operation.ts';

export function preferences(
  dispatcher: Dispatcher,
): Operations<'getPreferences' | 'replacePreferences' | 'deletePreferences'> {
  const replace = (playerId: string, next: Preferences) =>
    dispatcher.run((tx) => replacePreferences(tx, playerId, next)).then(() => ({ status: 204 }) as const);

  return {
    async getPreferences({ params }) {
      const { ignored, ...choices } = await dispatcher.run((tx) => preferencesOf(tx, params.playerId));
      return { status: 200, body: { ...choices, ignored: [...ignored] } };
    },
    replacePreferences: ({ params, body }) => replace(params.playerId, body),
    deletePreferences: ({ params }) => replace(params.playerId, DEFAULT_PREFERENCES),
  };
}
