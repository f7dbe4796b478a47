// All that players can type and read. The help, tab completion and docs/commands.md follow from here.
import type { EventType } from '../../machines/party/events.ts';
import { PLACEHOLDERS } from './bundles.ts';
import type { Markup } from './markup/markup.ts';
import type { Listener, Narrations, PlayerNarrations, Subcommand, Told } from './topic.ts';
import * as chat from './topics/chat.ts';
import * as following from './topics/following.ts';
import * as invites from './topics/invites.ts';
import * as list from './topics/list.ts';
import * as members from './topics/members.ts';
import * as play from './topics/play.ts';
import * as preferences from './topics/preferences.ts';
import * as queue from './topics/queue.ts';
import * as reports from './topics/reports.ts';
import * as requests from './topics/requests.ts';
import * as settings from './topics/settings.ts';
import * as staff from './topics/staff.ts';

const placeInHelp = ({ name }: Subcommand) => [...PLACEHOLDERS.keys()].indexOf(`command.help.${name}`);

const TOPICS = [members, list, invites, requests, settings, preferences, following, play, queue, chat, reports, staff];

/** In the order of their rows in the English messages. */
export const SUBCOMMANDS: readonly Subcommand[] = TOPICS.flatMap(({ subcommands }) => subcommands).sort(
  (a, b) => placeInHelp(a) - placeInHelp(b),
);

const NARRATIONS: Narrations & PlayerNarrations = {
  ...members.narrations,
  ...invites.narrations,
  ...requests.narrations,
  ...settings.narrations,
  ...following.narrations,
  ...play.narrations,
  ...queue.narrations,
  ...chat.narrations,
  ...reports.narrations,
  ...staff.narrations,
};

/** During a rolling upgrade, the log may hold a type that this replica does not know, and so says nothing about. */
export function narrate(event: Told<EventType>, to: Listener): Markup[] {
  const narration = NARRATIONS[event.type as EventType] as Narrations[EventType] | undefined;
  return narration?.(event as never, to).filter((line) => line !== false) ?? [];
}
