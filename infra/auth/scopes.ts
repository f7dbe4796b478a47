// Scopes limit what a client may call. Each operation of the OpenAPI document names the scopes that allow it.

/** Each scope, with the other scopes that it includes. */
const SCOPES = { read: [], game: ['read'], proxy: ['read', 'game'], staff: [] } as const;

export type Scope = keyof typeof SCOPES;

export const SCOPE_NAMES = Object.keys(SCOPES) as Scope[];

export const withIncluded = (scopes: readonly Scope[]): ReadonlySet<Scope> =>
  new Set(scopes.flatMap((scope) => [scope, ...SCOPES[scope]]));

export const UNLISTED_SCOPES = withIncluded(['proxy']);
