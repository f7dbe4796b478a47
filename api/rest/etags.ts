// A party's ETag is its version. Express's own handling of conditional requests is of no use: it ignores If-Match, and
// If-None-Match too when the client sends `Cache-Control: no-cache`, as fetch does.

export const etagOf = (version: number): string => `"${version}"`;

const tagsIn = (header: string) => header.split(',').map((tag) => tag.trim());

/** The versions that If-Match allows, or `undefined` for any. A weak or malformed tag allows none. */
export function allowedVersions(ifMatch: string | undefined): number[] | undefined {
  if (ifMatch === undefined || tagsIn(ifMatch).includes('*')) return undefined;
  return tagsIn(ifMatch).flatMap((tag) => (/^"[1-9]\d*"$/.test(tag) ? [Number(tag.slice(1, -1))] : []));
}

/** Whether If-None-Match names this version. The comparison is weak, so `W/` is ignored. */
export const isKnown = (ifNoneMatch: string | undefined, version: number): boolean =>
  ifNoneMatch !== undefined &&
  tagsIn(ifNoneMatch).some((tag) => tag === '*' || tag.replace(/^W\//, '') === etagOf(version));
