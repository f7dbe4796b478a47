// What the template `table` draws, and the links between the admin pages.
export interface Link {
  readonly text: string;
  readonly href: string;
}

/** A list of parts is written on one line. */
export type Cell = string | number | Link | undefined | readonly (string | Link)[];

/** The first row names the columns. */
export type Table = readonly (readonly Cell[])[];

export const searchLink = (text: string, query = text): Link => ({
  text,
  href: `/admin?q=${encodeURIComponent(query.toWellFormed())}`,
});

export const gameLink = (game: string): Link => ({ text: game, href: `/admin/game?name=${encodeURIComponent(game)}` });

export const joinedBy = <Part>(separator: string, lists: readonly (readonly Part[])[]): (Part | string)[] =>
  lists.flatMap<Part | string>((parts, i) => (i === 0 ? parts : [separator, ...parts]));
