// Every setting of the service. The tables of docs/settings.md are written from these.
import { PROVIDER_NAMES, type ProviderName } from '../auth/providers.ts';
import { optional, type Setting, secret, withDefault } from './setting.ts';
import {
  address,
  apiKeys,
  clientScopes,
  duration,
  durationCutTo,
  flag,
  grpcEndpoint,
  httpUrl,
  integer,
  integers,
  javaPattern,
  matching,
  oneOf,
  password,
  redisUri,
  sentryDsn,
  text,
  words,
} from './values.ts';

const STORE = {
  port: withDefault('PORT', integer(0, 65_535), '8080', 'The HTTP port. `0` picks a free one.'),
  host: optional(
    'QUELEA_HOST',
    matching(/^[\w.:-]+$/, 'an IP address or a host name'),
    '127.0.0.1',
    'Where `quelea serve` listens. `quelea dev` always listens on 127.0.0.1.',
    'all addresses',
  ),
  redisUri: secret(
    withDefault(
      'REDIS_URI',
      redisUri,
      'redis://localhost:6379',
      'Dragonfly, Valkey or Redis 7, as `redis[s]://[user:password@]host:port[/database]`, [behind Sentinel](production.md#failover) or [in cluster mode](production.md#cluster-mode). Without it, `quelea dev` starts a store of its own. For a private certificate authority, set `NODE_EXTRA_CA_CERTS`.',
    ),
  ),
  redisPrefix: withDefault(
    'QUELEA_REDIS_PREFIX',
    matching(/^[^\s{}]{1,64}$/, 'up to 64 characters without spaces or braces'),
    'quelea:',
    'The prefix of every key. It also names the pub/sub channel (`staging:` publishes on `staging.events`), so several environments can share a store.',
  ),
  lockTtlMs: withDefault(
    'QUELEA_REDIS_LOCK_TTL',
    duration('10ms'),
    '3s',
    "How long a command may hold a party's lock. A command that takes longer writes nothing.",
  ),
  lockWaitMs: withDefault(
    'QUELEA_REDIS_LOCK_WAIT',
    duration('0s'),
    '1s',
    'How long a command waits for the lock of a busy party before it fails with `lock-timeout`.',
  ),
};

const PARTIES = {
  maxSize: withDefault(
    'QUELEA_PARTY_MAX_SIZE',
    integer(2, 1000),
    '8',
    'How many members a private party can have, the leader included. From 2 to 1,000.',
  ),
  publicMaxSize: withDefault(
    'QUELEA_PARTY_PUBLIC_MAX_SIZE',
    integer(0, 1000),
    '20',
    'How many members a public party can have. Never fewer than a private one.',
  ),
  rankSizes: withDefault(
    'QUELEA_PARTY_SIZES',
    integers(2, 1000, 20),
    '12,16,24,32,50,100',
    "The party sizes that a permission can grant, as a list of up to 20. Each size has the permission `quelea.party.size.<n>`. The leader's largest size raises both limits above.",
  ),
  inviteTtlMs: withDefault(
    'QUELEA_INVITE_TTL',
    duration('1ms'),
    '60s',
    'How long an invite is valid. Inviting again restarts that time.',
  ),
  requestTtlMs: withDefault(
    'QUELEA_JOIN_REQUEST_TTL',
    duration('1ms'),
    '60s',
    'How long a party has to answer a join request.',
  ),
  requestCooldownMs: withDefault(
    'QUELEA_JOIN_REQUEST_COOLDOWN',
    duration('0s'),
    '60s',
    'How long a player must wait to ask the same party again, after a rejection or no answer.',
  ),
  aloneTimeoutMs: withDefault(
    'QUELEA_PARTY_ALONE_TIMEOUT',
    duration('1ms', '365d'),
    '30m',
    'A party that has had one member for this long is disbanded.',
  ),
  aloneWarningMs: withDefault(
    'QUELEA_PARTY_ALONE_WARNING',
    duration('0s'),
    '5m',
    'How long before that timeout the warning event `party.expiring` is sent. `0s` sends no warning.',
  ),
  reconnectGraceMs: optional(
    'QUELEA_RECONNECT_GRACE',
    duration('0s'),
    '2m',
    "How long a member who disconnects, or whose proxy dies, keeps their place in the party and the lead. A login on any proxy brings them back. If this is not set, the time is 2 minutes, or zero for a player whose login has no `connectionId`. Our plugin's logins have one.",
    '2 minutes',
  ),
  proxyTimeoutMs: withDefault(
    'QUELEA_PROXY_TIMEOUT',
    duration('100ms'),
    '45s',
    'A proxy that is silent for this long is declared dead, and its players count as disconnected. A game server that is silent for this long offers no arenas. Keep it at three heartbeat intervals or more. See [silent proxies](guarantees.md#silent-proxies).',
  ),
};

const PLAYERS = {
  followMode: withDefault(
    'QUELEA_FOLLOW_MODE',
    oneOf('safe', 'lobby', 'always'),
    'safe',
    'Who [follows](commands.md#following) the leader: `safe`, `lobby` or `always`.',
  ),
  lobbyPattern: withDefault('QUELEA_LOBBY_PATTERN', javaPattern, '(?i)lobby|hub', 'The servers that are lobbies.'),
  noFollowPattern: withDefault(
    'QUELEA_NO_FOLLOW_PATTERN',
    javaPattern,
    '(?i)^(staff|admin|auth|login|limbo)',
    'The servers that no party takes anybody to. This also applies when a REST call warps (moves) a party.',
  ),
  loginPattern: withDefault(
    'QUELEA_LOGIN_PATTERN',
    javaPattern,
    '(?i)^(auth|login)',
    'The login servers, on which a player has not yet authenticated.',
  ),
  queueTimeoutMs: withDefault(
    'QUELEA_QUEUE_TIMEOUT',
    duration('1s', '1d'),
    '15m',
    "How long a party waits in [a game's queue](queue.md), up to `1d`. A wait for a member's match does not count.",
  ),
  queueHeadStartMs: withDefault(
    'QUELEA_QUEUE_HEAD_START',
    duration('0s', '1d'),
    '60s',
    'A leader with the permission `quelea.queue.priority` counts as having joined a queue this much earlier.',
  ),
  queueLimit: withDefault(
    'QUELEA_QUEUE_LIMIT',
    integer(1, 1_000_000),
    '50000',
    'How many parties and solo players can wait for one game.',
  ),
  langDir: optional('QUELEA_LANG_DIR', text, '/etc/quelea/lang', 'A folder of [message overrides](messages.md).'),
};

const STAFF = {
  chatHistoryMs: withDefault(
    'QUELEA_CHAT_HISTORY',
    duration('0s', '30d'),
    '1h',
    'For how long [staff can read](staff.md#chat-history) party chat, up to `30d`. `0s` keeps none.',
  ),
  chatAllowance: withDefault(
    'QUELEA_CHAT_ALLOWANCE',
    integer(20, 100_000),
    '200',
    'How many lines of party chat a player can send in a row, from 20 to 100,000. [The allowance](staff.md#chat-history) refills over 15 minutes.',
  ),
  auditLength: withDefault(
    'QUELEA_AUDIT_LENGTH',
    integer(100, 1_000_000),
    '50000',
    'How many changes by staff [the audit log](staff.md#the-audit) keeps, and separately how many views, from 100 to 1,000,000.',
  ),
};

const STREAMS = {
  keepAliveMs: withDefault(
    'QUELEA_SSE_KEEPALIVE',
    durationCutTo('10ms', '30s'),
    '15s',
    'The time between keep-alive comments on an event stream. More than 30 s counts as 30 s, since our clients give up on a stream after 45 s of silence.',
  ),
  streamBuffer: withDefault(
    'QUELEA_SSE_BUFFER',
    integer(1, 1_000_000),
    '256',
    'How many events may be buffered for a client that has stopped reading, before its stream is closed.',
  ),
  logLength: withDefault(
    'QUELEA_EVENT_LOG_LENGTH',
    integer(100, 100_000_000),
    '100000',
    'About how many entries the event log keeps for streams that resume.',
  ),
  logMegabytes: withDefault(
    'QUELEA_EVENT_LOG_MEGABYTES',
    integer(1, 100_000),
    '128',
    "About how much of the store's memory the event log may take. It never takes over a quarter of the store's `maxmemory`.",
  ),
  logAgeMs: withDefault(
    'QUELEA_EVENT_LOG_AGE',
    duration('1s'),
    '10m',
    'How long the event log keeps its entries. Keep this well above `QUELEA_SSE_KEEPALIVE`. Entries hold names and chat.',
  ),
  idempotencyTtlMs: withDefault(
    'QUELEA_IDEMPOTENCY_TTL',
    duration('1ms', '365d'),
    '24h',
    "How long the answer to an `Idempotency-Key` is kept. The version number of a party that a player has left is kept equally long. A typed command's answer is kept for 10 minutes at most, and not at all if the command changed nothing.",
  ),
  idempotencyLockMs: withDefault(
    'QUELEA_IDEMPOTENCY_LOCK',
    duration('10ms'),
    '10s',
    'How long a running request holds the lock on its `Idempotency-Key`.',
  ),
};

const AUTHENTICATION = {
  apiKeys: secret(
    optional(
      'QUELEA_API_KEYS',
      apiKeys,
      'proxies:<the output of `openssl rand -hex 24`>',
      'Comma-separated `name:secret`. A secret has 32 characters or more, and is the bearer token.',
    ),
  ),
  clientScopes: optional(
    'QUELEA_CLIENT_SCOPES',
    clientScopes,
    'discord:read, bedwars:game',
    'Comma-separated `client:scope`, which [limits those clients](authentication.md#scopes).',
  ),
  issuer: optional(
    'QUELEA_AUTH_ISSUER',
    httpUrl,
    'https://login.microsoftonline.com/<tenant id>/v2.0',
    "The tokens' `iss`: an https URL that is not local.",
  ),
  provider: optional(
    'QUELEA_AUTH_PROVIDER',
    oneOf(...PROVIDER_NAMES),
    'auth0',
    '[How tokens are read](authentication.md#access-tokens): `entra`, `keycloak`, `auth0`, `okta` or `other`.',
    'by the issuer',
  ),
  jwksUrl: optional(
    'QUELEA_AUTH_JWKS_URL',
    httpUrl,
    'https://login.microsoftonline.com/<tenant id>/discovery/v2.0/keys',
    "Where the issuer's keys are: https, or loopback. Needed with an issuer.",
  ),
  audience: withDefault(
    'QUELEA_AUTH_AUDIENCE',
    text,
    'quelea-api',
    "The tokens' `aud`. With Entra, the API's client id.",
  ),
  tenantId: optional(
    'QUELEA_AUTH_TENANT_ID',
    text,
    '11111111-2222-3333-4444-555555555555',
    "The tokens' `tid`. Needed with Entra.",
  ),
  clockSkewMs: withDefault(
    'QUELEA_AUTH_CLOCK_SKEW',
    duration('0s', '60s'),
    '60s',
    'The leeway for `exp` and `nbf`, up to `60s`.',
  ),
};

const OPERATORS = {
  adminPassword: secret(
    optional(
      'QUELEA_ADMIN_PASSWORD',
      password,
      '<the output of `openssl rand -hex 16`>',
      'The password of the user `admin` for [`/admin`](production.md#the-admin-pages): 12 characters or more. Without it, `quelea serve` has no such pages.',
    ),
  ),
  relayNamespace: optional(
    'QUELEA_RELAY_NAMESPACE',
    matching(/^[\w.-]{1,64}$/, 'up to 64 letters, digits, dots, dashes and underscores'),
    'production',
    '[Announces](relay.md#party-announcements) changes of parties in this Relay namespace.',
  ),
  relayUri: secret(
    optional(
      'RELAY_REDIS_URI',
      redisUri,
      'redis://localhost:6379',
      "The Redis that Relay uses, if that is not Quelea's store.",
      'the store',
    ),
  ),
};

const TELEMETRY = {
  logJson: withDefault(
    'LOG_JSON',
    flag,
    'false',
    '`true` writes one JSON object a line, with `trace_id` and `span_id` inside a trace.',
  ),
  logLevel: withDefault(
    'LOG_LEVEL',
    oneOf('debug', 'info', 'warn', 'error', 'silent'),
    'info',
    '`debug`, `info`, `warn`, `error` or `silent`.',
  ),
  tracesExporters: withDefault(
    'OTEL_TRACES_EXPORTER',
    words,
    'none',
    '`otlp` exports [traces](monitoring.md#traces), `console` prints them, and `otlp,console` does both. Any other value gets a warning.',
  ),
  tracesUrl: withDefault(
    'OTEL_EXPORTER_OTLP_ENDPOINT',
    grpcEndpoint,
    'http://localhost:4317',
    'Where traces go. An address without a scheme uses TLS, unless `OTEL_EXPORTER_OTLP_INSECURE` is `true`.',
  ),
  tracesProtocol: withDefault(
    'OTEL_EXPORTER_OTLP_PROTOCOL',
    text,
    'grpc',
    'Traces always go over gRPC. Any other value gets a warning.',
  ),
  serviceName: withDefault('OTEL_SERVICE_NAME', text, 'quelea', "The service's name on traces and metrics."),
  instanceId: optional(
    'HOSTNAME',
    text,
    'quelea-0',
    "The replica's `service.instance.id`. Give each replica on the same machine a different value.",
    "the machine's",
  ),
  // Not `_PORT`: Kubernetes sets that name to a URL, for a service called `quelea-metrics`.
  metricsAddress: optional(
    'QUELEA_METRICS_LISTEN',
    address,
    '0.0.0.0:9464',
    'Where [`/metrics`](monitoring.md#scraping) is served, without a token: `0.0.0.0:9464`, `[::]:9464`, or a port alone for 127.0.0.1. Under `quelea dev` only the port counts.',
  ),
  metricsEnabled: withDefault(
    'QUELEA_METRICS_OTLP_ENABLED',
    flag,
    'false',
    '`true` pushes [metrics](monitoring.md#metrics).',
  ),
  metricsUrl: withDefault(
    'QUELEA_METRICS_OTLP_URL',
    httpUrl,
    'http://localhost:4318/v1/metrics',
    'Where metrics go, over HTTP.',
  ),
  metricsStepMs: withDefault('QUELEA_METRICS_OTLP_STEP', duration('100ms'), '60s', 'How often metrics are pushed.'),
  sentryDsn: secret(
    optional(
      'QUELEA_SENTRY_DSN',
      sentryDsn,
      'https://<key>@sentry.example.org/<project number>',
      'Where [errors are reported](monitoring.md#sentry).',
    ),
  ),
  sentryEnvironment: withDefault(
    'QUELEA_SENTRY_ENVIRONMENT',
    matching(/^[^\s/]{1,64}$/, 'up to 64 characters without spaces or slashes'),
    'production',
    'The environment of those reports.',
  ),
};

/** In the order of the sections of docs/settings.md. */
export const SETTING_GROUPS = [STORE, PARTIES, PLAYERS, STAFF, STREAMS, AUTHENTICATION, OPERATORS, TELEMETRY];

export const SETTINGS = {
  ...STORE,
  ...PARTIES,
  ...PLAYERS,
  ...STAFF,
  ...STREAMS,
  ...AUTHENTICATION,
  ...OPERATORS,
  ...TELEMETRY,
};

/** `dev` asks for no token, and so listens on loopback only. */
export type Mode = 'dev' | 'serve';

export type Values = {
  readonly [Key in keyof typeof SETTINGS]: (typeof SETTINGS)[Key] extends Setting<infer T> ? T : never;
};

export type Settings = Values & { readonly mode: Mode; readonly provider: ProviderName };
