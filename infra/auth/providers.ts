// For each identity provider: the claims that name a client and its roles, and how to recognise a person's token.
import type { JWTPayload } from 'jose';
import { z } from 'zod';

export const PROVIDER_NAMES = ['entra', 'keycloak', 'auth0', 'okta', 'other'] as const;

export type ProviderName = (typeof PROVIDER_NAMES)[number];

export interface Provider {
  /** Why the token seems to belong to a person rather than a service, or `undefined` if it does not. */
  personMark(claims: JWTPayload): string | undefined;
  /** The claim in which an operator should look for the role. */
  readonly roleClaim: string;
  roles(claims: JWTPayload, audience: string): unknown[];
  clientId(claims: JWTPayload): unknown;
}

const listOf = (claim: unknown): unknown[] => [claim].flat();

const hasScp = ({ scp }: JWTPayload) => (scp === undefined ? undefined : 'it has an "scp" claim');

const entra: Provider = {
  personMark: hasScp,
  roleClaim: 'roles',
  roles: ({ roles }) => listOf(roles),
  clientId: ({ azp, appid, sub }) => azp ?? appid ?? sub,
};

const rolesByClient = z.record(z.string(), z.object({ roles: z.array(z.string()) })).catch({});

const keycloak: Provider = {
  // A person's token has no `scp` here, and the same `azp` and roles as their client's would.
  personMark({ azp, client_id, clientId, clientHost, sid, session_state }) {
    if (!azp || (client_id ?? clientId) !== azp) return 'it lacks the "client_id" claim of a service account';
    // A mapper can put `client_id` into anybody's token, and a service account that gets refresh tokens has a session.
    return (sid ?? session_state) && !clientHost ? 'it has a session, and no "clientHost" claim' : undefined;
  },
  roleClaim: 'resource_access',
  roles: ({ roles, resource_access }, audience) => [
    ...listOf(roles),
    ...(rolesByClient.parse(resource_access)[audience]?.roles ?? []),
  ],
  clientId: ({ azp }) => azp,
};

const auth0: Provider = {
  // Do not check `gty`, which the RFC 9068 profile omits. The scope proves nothing, since a person may request any.
  personMark: ({ sub, azp, client_id }) =>
    sub === `${azp ?? client_id}@clients` ? undefined : 'its "sub" claim is not its client\'s id with "@clients"',
  roleClaim: 'scope',
  roles: ({ scope, permissions }) => [...String(scope).split(' '), ...listOf(permissions)],
  clientId: ({ azp, client_id }) => azp ?? client_id,
};

const okta: Provider = {
  personMark({ uid, sub, cid }) {
    // Check `uid` first: in a person's token `sub` is the login name, which could be chosen to equal `cid`.
    if (uid !== undefined) return 'it has a "uid" claim';
    return cid && sub === cid ? undefined : 'its "sub" claim is not its "cid"';
  },
  roleClaim: 'scp',
  roles: ({ scp }) => listOf(scp),
  clientId: ({ cid }) => cid,
};

/** Claims that mark a person's login. `auth_time` is left out, since some providers give it to clients too. */
const LOGIN_CLAIMS = ['sid', 'nonce', 'amr', 'email'];

const other: Provider = {
  ...entra,
  personMark(claims) {
    const isOwnSubject = claims.sub === (claims.azp ?? claims.client_id);
    const mark = isOwnSubject ? undefined : LOGIN_CLAIMS.find((name) => claims[name]);
    return hasScp(claims) ?? (mark && `it has the "${mark}" claim of a login`);
  },
  clientId: (claims) => entra.clientId(claims) ?? claims.client_id,
};

export const PROVIDERS: Record<ProviderName, Provider> = { entra, keycloak, auth0, okta, other };

/** Picks the provider by the configured issuer, never by a token, whose bearer could choose the weakest checks. */
export function providerAt(issuer: string): ProviderName {
  const { hostname, pathname } = new URL(issuer);
  if (/(^|\.)(microsoftonline\.(com|us|cn)|windows\.net|chinacloudapi\.cn|ciamlogin\.com)$/.test(hostname))
    return 'entra';
  if (hostname.endsWith('.auth0.com')) return 'auth0';
  if (/\.(okta|oktapreview|okta-emea)\.com$/.test(hostname)) return 'okta';
  // ForgeRock's issuers end in a realm too, below `oauth2`.
  return /\/realms\/[^/]+$/.test(pathname) && !pathname.includes('/oauth2/') ? 'keycloak' : 'other';
}
