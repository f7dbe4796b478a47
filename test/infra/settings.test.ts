import { expect, test } from 'vitest';
import { readSettings, unknownSettings } from '../../infra/settings/settings.ts';

const SECRET = 's'.repeat(32);
const GUID = '11111111-2222-3333-4444-555555555555';
const OPENID = { QUELEA_AUTH_ISSUER: 'https://id.example.org', QUELEA_AUTH_JWKS_URL: 'https://id.example.org/keys' };
const ENTRA = {
  ...OPENID,
  QUELEA_AUTH_ISSUER: `https://login.microsoftonline.com/${GUID}/v2.0`,
  QUELEA_AUTH_TENANT_ID: GUID,
  QUELEA_AUTH_AUDIENCE: GUID,
};

test.each([
  ['500ms', 500],
  ['3s', 3000],
  [' 3 S\r', 3000],
  ['1.5s', 1500],
  ['30m', 1_800_000],
  ['24h', 86_400_000],
  ['1d', 86_400_000],
  ['0s', 0],
  ['PT30S', 30_000],
  ['pt0.25s', 250],
  ['P1DT1H1M1S', 90_061_000],
  ['', 60_000],
])('the duration %j is %d ms', (text, ms) => {
  expect(readSettings({ QUELEA_JOIN_REQUEST_COOLDOWN: text }, 'dev').requestCooldownMs).toBe(ms);
});

test.each(['60', '-1s', '1w', 'P', 'PT', 'P1M', '1m30s', '1,5s', '99999d'])('%j is no duration', (text) => {
  expect(() => readSettings({ QUELEA_JOIN_REQUEST_COOLDOWN: text }, 'dev')).toThrow(
    `QUELEA_JOIN_REQUEST_COOLDOWN must be a duration with a unit, from 0s to 24d, not "${text}". For example: QUELEA_JOIN_REQUEST_COOLDOWN=60s`,
  );
});

test('all bad settings are named at once', () => {
  expect(() => readSettings({ PORT: 'http', QUELEA_PARTY_MAX_SIZE: '1', LOG_JSON: 'yes' }, 'dev')).toThrow(
    /^PORT must .*PORT=8080\nQUELEA_PARTY_MAX_SIZE must .* from 2 .*=8\nLOG_JSON must .*LOG_JSON=false$/,
  );
});

test.each([
  ['REDIS_URI', 'http://:hunter2@store'],
  ['REDIS_URI', 'redis://:hunter2/x@store'],
  ['REDIS_URI', 'redis://:hunter2%zz@store'],
  ['REDIS_URI', 'redis://:hunter2%ff@store'],
  ['REDIS_URI', 'redis://:hunter2@store/first'],
  ['QUELEA_SENTRY_DSN', 'https://hunter2@sentry.example.org'],
  ['QUELEA_SENTRY_DSN', 'https://sentry.example.org/hunter2/1'],
  ['QUELEA_API_KEYS', 'proxies:hunter2'],
  ['QUELEA_API_KEYS', 'hunter2'.repeat(5)],
  ['QUELEA_API_KEYS', `a:${'hunter2'.repeat(5)},b:${'hunter2'.repeat(5)}`],
])('a bad %s is refused without being shown (%#)', (name, value) => {
  expect(() => readSettings({ [name]: value }, 'dev')).toThrow(new RegExp(`^(?!.*hunter2)${name} must`));
});

test.each([
  ['9464', { host: '127.0.0.1', port: 9464 }],
  [' 0.0.0.0:9464\r', { host: '0.0.0.0', port: 9464 }],
  ['[::]:9464', { host: '::', port: 9464 }],
])('metrics at %j', (text, address) => {
  expect(readSettings({ QUELEA_METRICS_LISTEN: text }, 'dev').metricsAddress).toEqual(address);
});

test.each(['true', '0', '65536', '0.0.0.0', ':9464', 'http://localhost:9464'])('%j is no address', (text) => {
  expect(() => readSettings({ QUELEA_METRICS_LISTEN: text }, 'dev')).toThrow(/^QUELEA_METRICS_LISTEN must be a port/);
});

test('the public limit is raised to the private one', () => {
  expect(readSettings({ QUELEA_PARTY_MAX_SIZE: '30' }, 'dev').publicMaxSize).toBe(30);
});

test('a misspelled setting is pointed out, and the expiry interval does no harm', () => {
  const env = {
    QUELEA_INVITE_TLL: '5s',
    QUELEA_PARTY_EXPIRY_INTERVAL: 'whatever',
    QUELEA_INVITE_TTL: '5s',
    HOME: '/',
    '\ufeffPORT': '1',
    QUELEA_SERVICE_HOST: 'x',
    QUELEA_PORT_80_TCP: 'x',
  };
  expect(unknownSettings(env)).toEqual(['QUELEA_INVITE_TLL', '\ufeffPORT']);
  expect(readSettings(env, 'dev').inviteTtlMs).toBe(5000);
});

test.each([
  ['QUELEA_API_KEYS', {}],
  ['QUELEA_AUTH_ISSUER', { QUELEA_API_KEYS: `a:${SECRET}`, QUELEA_AUTH_JWKS_URL: OPENID.QUELEA_AUTH_JWKS_URL }],
  ['QUELEA_AUTH_ISSUER', { ...OPENID, QUELEA_AUTH_ISSUER: 'http://id.example.org' }],
  ['QUELEA_AUTH_ISSUER', { ...OPENID, QUELEA_AUTH_ISSUER: 'https://LOCALHOST:18090/quelea' }],
  ['QUELEA_AUTH_ISSUER', { ...OPENID, QUELEA_AUTH_ISSUER: 'https://127.1' }],
  ['QUELEA_AUTH_ISSUER', { ...OPENID, QUELEA_AUTH_ISSUER: 'https://[::1]' }],
  ['QUELEA_AUTH_JWKS_URL', { ...OPENID, QUELEA_AUTH_JWKS_URL: '' }],
  ['QUELEA_AUTH_JWKS_URL', { ...OPENID, QUELEA_AUTH_JWKS_URL: 'http://127.0.0.1.example.org/keys' }],
  ['QUELEA_AUTH_CLOCK_SKEW', { ...OPENID, QUELEA_AUTH_CLOCK_SKEW: '61s' }],
  ['QUELEA_AUTH_PROVIDER', { ...ENTRA, QUELEA_AUTH_PROVIDER: 'keycloak' }],
  ['QUELEA_AUTH_ISSUER', { ...OPENID, QUELEA_AUTH_ISSUER: 'https://network.eu.auth0.com' }],
  ['QUELEA_AUTH_ISSUER', { ...OPENID, QUELEA_AUTH_ISSUER: 'https://network.okta.com' }],
  ['QUELEA_AUTH_TENANT_ID', { ...ENTRA, QUELEA_AUTH_TENANT_ID: '' }],
  ['QUELEA_AUTH_AUDIENCE', { ...ENTRA, QUELEA_AUTH_AUDIENCE: 'api://quelea' }],
])('serve refuses to start, naming %s (%#)', (name, env) => {
  expect(() => readSettings(env, 'serve')).toThrow(new RegExp(`^${name} must .* For example: ${name}=.+$`));
});

test.each([OPENID, ENTRA, { QUELEA_API_KEYS: `a:${SECRET}` }])('serve starts with sound authentication (%#)', (env) => {
  expect(readSettings(env, 'serve').mode).toBe('serve');
});

test('keep-alives come often enough for our clients, whatever is set', () => {
  const everyMs = (QUELEA_SSE_KEEPALIVE) => readSettings({ QUELEA_SSE_KEEPALIVE }, 'dev').keepAliveMs;
  expect(['20s', '2m'].map(everyMs)).toEqual([20_000, 30_000]);
});
