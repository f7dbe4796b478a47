import { providerAt } from '../auth/providers.ts';
import { isLoopback } from '../loopback.ts';
import { isUuid } from '../uuid.ts';
import type { Setting } from './setting.ts';
import { SETTINGS, type Settings } from './table.ts';

const fault = ({ name, example }: Setting<unknown>, demand: string, good = example) =>
  `${name} must ${demand}. For example: ${name}=${good}`;

/** The faults in these settings that would leave authentication missing or unsafe. */
export function authenticationFaults({
  apiKeys,
  clientScopes,
  issuer,
  provider,
  audience,
  tenantId,
  jwksUrl,
}: Settings): string[] {
  if (!issuer) {
    if (jwksUrl || tenantId || provider !== 'other')
      return [fault(SETTINGS.issuer, 'be set along with the other QUELEA_AUTH_ settings')];
    // A misspelt name in QUELEA_CLIENT_SCOPES would leave the real API key with all the default scopes.
    const stray = [...(clientScopes?.keys() ?? [])].find(
      (client) => !apiKeys?.some(({ name }) => name.toLowerCase() === client),
    );
    if (apiKeys)
      return stray
        ? [fault(SETTINGS.clientScopes, `name only keys of QUELEA_API_KEYS, not ${JSON.stringify(stray)}`)]
        : [];
    return [
      fault(SETTINGS.apiKeys, 'be set, or else QUELEA_AUTH_ISSUER: `quelea serve` does not run without authentication'),
    ];
  }

  const { protocol, hostname, pathname } = new URL(issuer);
  const isLocal = isLoopback(hostname) || hostname === '0.0.0.0' || hostname === '[::]';
  const keys = jwksUrl === undefined ? undefined : new URL(jwksUrl);
  const isEntra = providerAt(issuer) === 'entra';
  return [
    (protocol !== 'https:' || isLocal) && fault(SETTINGS.issuer, 'be an https URL that is not local'),
    !(keys && (keys.protocol === 'https:' || isLoopback(keys.hostname))) &&
      fault(SETTINGS.jwksUrl, 'be an https or loopback URL'),
    isEntra &&
      provider !== 'entra' &&
      fault(SETTINGS.provider, 'be entra, or not set, when the issuer is Entra', 'entra'),
    provider === 'auth0' &&
      !issuer.endsWith('/') &&
      fault(SETTINGS.issuer, "end in a slash, as Auth0's tokens have it", 'https://<tenant>.eu.auth0.com/'),
    provider === 'okta' &&
      !/^\/oauth2\/[^/]+$/.test(pathname) &&
      fault(SETTINGS.issuer, 'name a custom authorization server of Okta', 'https://<org>.okta.com/oauth2/default'),
    isEntra && !isUuid(tenantId ?? '') && fault(SETTINGS.tenantId, "be the tenant's GUID when the issuer is Entra"),
    isEntra &&
      !isUuid(audience) &&
      fault(
        SETTINGS.audience,
        "be the API's client id when the issuer is Entra",
        '66666666-7777-8888-9999-000000000000',
      ),
  ].filter((found) => found !== false);
}
