// `quelea/client`: the protocol for Node and browsers. It loads nothing of the service.
import createFetchClient from 'openapi-fetch';
import type { paths } from '../../infra/protocol.gen.ts';
import { isProblem, type Schemas } from './errors.ts';
import { follow, type StreamOptions, type StreamReset } from './stream.ts';
import { type ClientOptions, persist } from './transport.ts';

export { isProblem, type ProblemCode, ProblemError, type Schemas, TransportError } from './errors.ts';
export { type ClientCredentials, clientCredentials, type TokenSource } from './tokens.ts';
export type { ClientOptions, StreamOptions, StreamReset };

export type Party = Schemas['Party'];
export type PartyEvent = Omit<Schemas['Event'], 'type'> & { type: `party.${string}` };
export type Directive =
  ({ type: 'message' } & Schemas['MessageDirective']) | ({ type: 'connect' } & Schemas['ConnectDirective']);
export type ServerMessage =
  | ({ type: 'snapshot' } & Schemas['ServerSnapshot'])
  | ({ type: 'party' } & Party)
  | ({ type: 'gone' } & Schemas['PartyGone'])
  | ({ type: 'holds' } & Schemas['ServerHolds'])
  | ({ type: 'held' } & Schemas['HoldChanges']);

/** Tells the service when a game server's process has been restarted. */
const runId = crypto.randomUUID();

/** Makes a leader's command run only if the party is still at this version. */
export interface Condition {
  readonly ifVersion?: number;
}

/** With `evenIfAlone`, a player who is alone in a party counts as having none. */
export type Terms = Schemas['AcceptRequest'];

export type PlayTerms = Pick<Schemas['PlayRequest'], 'private' | 'now'>;

/** The transport throws on every failure, so a response always has the body that the OpenAPI document promises. */
const data = async <Data>(answer: Promise<{ data?: Data }>) => (await answer).data as Data;
const done = async (answer: Promise<unknown>) => void (await answer);

const unless =
  (code: Schemas['ProblemCode']) =>
  (error: unknown): undefined => {
    if (!isProblem(error, code)) throw error;
  };

const onParty = <Body>(partyId: string, body: Body, { ifVersion }: Condition = {}) => ({
  params: { path: { partyId }, header: ifVersion === undefined ? {} : { 'If-Match': `"${ifVersion}"` } },
  body,
});

const at = <Path>(path: Path) => ({ params: { path } });

export function createClient(options: ClientOptions) {
  // `baseUrl` is a dummy: the transport puts in the real address for each attempt.
  const http = createFetchClient<paths>({ baseUrl: 'http://localhost', fetch: (request) => persist(options, request) });
  const { GET, POST, PUT, DELETE } = http;
  const play = (playerId: string, body: Schemas['PlayRequest']) =>
    data(POST('/v1/players/{playerId}/play', { ...at({ playerId }), body }));
  let sequence = 0;

  return {
    /** Every route as the OpenAPI document has it, with the same tokens, retries and errors. */
    http,

    party: (partyId: string) => data(GET('/v1/parties/{partyId}', at({ partyId }))).catch(unless('party-not-found')),
    partyOf: (playerId: string) =>
      data(GET('/v1/players/{playerId}/party', at({ playerId }))).catch(unless('not-in-party')),
    invitesOf: (playerId: string) => data(GET('/v1/players/{playerId}/invites', at({ playerId }))),
    /** Up to 1,000 players, with their servers and parties. */
    lookUp: (body: Schemas['LookupRequest']) => data(POST('/v1/players/lookup', { body })),

    games: () => data(GET('/v1/games')),
    /** Gives nothing for a game that no server has reported within the last day. */
    game: (game: string) => data(GET('/v1/games/{game}', at({ game }))).catch(unless('unknown-game')),
    /** Places the party at once, or is refused. */
    play: (playerId: string, game: string, terms?: Pick<PlayTerms, 'private'>) =>
      play(playerId, { game, ...terms }) as Promise<Schemas['Placement']>,
    /** Like `play`, but gives a ticket, which has a `state`, if the party has to wait. */
    queue: (playerId: string, game: string, terms?: PlayTerms) => play(playerId, { game, ...terms, wait: true }),
    ticketOf: (playerId: string) =>
      data(GET('/v1/players/{playerId}/ticket', at({ playerId }))).catch(unless('not-queued')),
    /** Does nothing if there is no ticket, as after a first attempt whose answer was lost. */
    cancelTicket: (playerId: string) =>
      done(DELETE('/v1/players/{playerId}/ticket', at({ playerId }))).catch(unless('not-queued')),
    comeAlong: (playerId: string) => data(POST('/v1/players/{playerId}/ticket/come', at({ playerId }))),
    rejoin: (playerId: string) => data(POST('/v1/players/{playerId}/rejoin', at({ playerId }))),

    createParty: (leaderId: string) => data(POST('/v1/parties', { body: { leaderId } })),
    invite: (actorId: string, targetName: string, terms?: Terms) =>
      data(POST('/v1/parties/invites', { body: { actorId, targetName, ...terms } })),
    accept: (playerId: string, partyId: string, terms?: Terms) =>
      data(POST('/v1/players/{playerId}/invites/{partyId}/accept', { ...at({ playerId, partyId }), body: terms })),
    deny: (playerId: string, partyId: string) =>
      done(POST('/v1/players/{playerId}/invites/{partyId}/deny', at({ playerId, partyId }))),
    join: (playerId: string, targetName: string, terms?: Terms) =>
      data(POST('/v1/players/{playerId}/party/join', { ...at({ playerId }), body: { targetName, ...terms } })),
    requestJoin: (playerId: string, targetName: string, terms?: Terms) =>
      data(POST('/v1/players/{playerId}/party/requests', { ...at({ playerId }), body: { targetName, ...terms } })),
    leave: (playerId: string) => done(POST('/v1/players/{playerId}/party/leave', at({ playerId }))),
    goToLeader: (playerId: string) => done(POST('/v1/players/{playerId}/party/go', at({ playerId }))),

    preferencesOf: (playerId: string) => data(GET('/v1/players/{playerId}/preferences', at({ playerId }))),
    setPreferences: (playerId: string, body: Schemas['Preferences']) =>
      done(PUT('/v1/players/{playerId}/preferences', { ...at({ playerId }), body })),
    deletePreferences: (playerId: string) => done(DELETE('/v1/players/{playerId}/preferences', at({ playerId }))),

    reportPlayer: (playerId: string, targetName: string, reason?: string) =>
      done(POST('/v1/players/{playerId}/reports', { ...at({ playerId }), body: { targetName, reason } })),
    setStanding: (playerId: string, body: Schemas['Standing']) =>
      done(PUT('/v1/players/{playerId}/standing', { ...at({ playerId }), body })),

    chat: (partyId: string, body: Schemas['ChatRequest']) =>
      done(POST('/v1/parties/{partyId}/chat', { ...at({ partyId }), body })),
    kick: (partyId: string, body: Schemas['TargetRequest'], only?: Condition) =>
      data(POST('/v1/parties/{partyId}/kick', onParty(partyId, body, only))),
    promote: (partyId: string, body: Schemas['TargetRequest'], only?: Condition) =>
      data(POST('/v1/parties/{partyId}/promote', onParty(partyId, body, only))),
    disband: (partyId: string, body: Schemas['ActorRequest'], only?: Condition) =>
      done(POST('/v1/parties/{partyId}/disband', onParty(partyId, body, only))),
    warp: (partyId: string, body: Schemas['WarpRequest'], only?: Condition) =>
      done(POST('/v1/parties/{partyId}/warp', onParty(partyId, body, only))),
    setPublic: (partyId: string, body: Schemas['VisibilityRequest'], only?: Condition) =>
      data(POST('/v1/parties/{partyId}/public', onParty(partyId, body, only))),
    revokeInvite: (partyId: string, body: Schemas['TargetRequest'], only?: Condition) =>
      done(POST('/v1/parties/{partyId}/invites/revoke', onParty(partyId, body, only))),
    kickAway: (partyId: string, body: Schemas['ActorRequest'], only?: Condition) =>
      data(POST('/v1/parties/{partyId}/kick-away', onParty(partyId, body, only))),
    setRole: (partyId: string, body: Schemas['RoleRequest'], only?: Condition) =>
      data(POST('/v1/parties/{partyId}/role', onParty(partyId, body, only))),
    setAllInvite: (partyId: string, body: Schemas['SwitchRequest'], only?: Condition) =>
      data(POST('/v1/parties/{partyId}/all-invite', onParty(partyId, body, only))),
    setMuted: (partyId: string, body: Schemas['SwitchRequest'], only?: Condition) =>
      data(POST('/v1/parties/{partyId}/mute', onParty(partyId, body, only))),
    approve: (partyId: string, body: Schemas['AnswerRequest'], only?: Condition) =>
      data(POST('/v1/parties/{partyId}/join-requests/accept', onParty(partyId, body, only))),
    reject: (partyId: string, body: Schemas['AnswerRequest'], only?: Condition) =>
      done(POST('/v1/parties/{partyId}/join-requests/reject', onParty(partyId, body, only))),

    /** The permissions that a proxy should report for its players. */
    permissions: async () => (await data(GET('/v1/plugin'))).permissions,
    runCommand: async (playerId: string, body: Schemas['CommandRequest']) =>
      (await data(POST('/v1/players/{playerId}/commands', { ...at({ playerId }), body }))).messages,
    suggest: async (playerId: string, line: string) =>
      (await data(GET('/v1/players/{playerId}/suggestions', { params: { path: { playerId }, query: { line } } })))
        .suggestions,

    /** Every party's events, each once and in order, across reconnects. */
    events: ({ clientId, ...stream }: StreamOptions & { clientId?: string } = {}) =>
      follow<PartyEvent>(options, `/v1/events${clientId ? `?clientId=${encodeURIComponent(clientId)}` : ''}`, stream),

    /** Needs the scope `staff`. `by` names the person in the audit. */
    staff: (by: string) => {
      const onPlayer = <Body>(playerId: string, body: Body) => ({ ...at({ playerId }), body: { by, ...body } });
      return {
        /** By name or id. */
        find: (player: string) =>
          data(GET('/v1/staff/players', { params: { query: { player, by } } })).catch(unless('player-not-found')),
        /** The latest 1,000 of the player's own lines. For older ones, `before` is the first line's id. */
        chatOfPlayer: (playerId: string, before?: string) =>
          data(GET('/v1/staff/players/{playerId}/chat', { params: { path: { playerId }, query: { by, before } } })),
        /** The same with what was said to the player. */
        conversationOf: (playerId: string, before?: string) =>
          data(
            GET('/v1/staff/players/{playerId}/conversation', { params: { path: { playerId }, query: { by, before } } }),
          ),
        chatOfParty: (partyId: string, before?: string) =>
          data(GET('/v1/staff/parties/{partyId}/chat', { params: { path: { partyId }, query: { by, before } } })),
        /** The open reports, oldest first. */
        reports: () => data(GET('/v1/staff/reports')),
        /** With its conversation. */
        report: (reportId: number) =>
          data(GET('/v1/staff/reports/{reportId}', { params: { path: { reportId }, query: { by } } })).catch(
            unless('report-not-found'),
          ),
        closeReport: (reportId: number, reason?: string) =>
          done(POST('/v1/staff/reports/{reportId}/close', { ...at({ reportId }), body: { by, reason } })),
        /** Streams the chat of whichever party the player is in. */
        spy: (playerId: string, stream: StreamOptions = {}) =>
          follow<PartyEvent>(
            options,
            `/v1/staff/players/${encodeURIComponent(playerId)}/spy?by=${encodeURIComponent(by)}`,
            stream,
          ),
        disband: (partyId: string, reason?: string) =>
          done(POST('/v1/staff/parties/{partyId}/disband', { ...at({ partyId }), body: { by, reason } })),
        remove: (playerId: string, reason?: string) =>
          done(POST('/v1/staff/players/{playerId}/remove', onPlayer(playerId, { reason }))),
        mute: (playerId: string, { until, reason }: { until?: Date; reason?: string } = {}) =>
          done(POST('/v1/staff/players/{playerId}/mute', onPlayer(playerId, { until: until?.toISOString(), reason }))),
        unmute: (playerId: string, reason?: string) =>
          done(POST('/v1/staff/players/{playerId}/unmute', onPlayer(playerId, { reason }))),
        hide: (playerId: string, hidden: boolean) =>
          done(POST('/v1/staff/players/{playerId}/hide', onPlayer(playerId, { hidden }))),
        erase: (playerId: string, reason?: string) =>
          done(POST('/v1/staff/players/{playerId}/erase', onPlayer(playerId, { reason }))),
        audit: (query: { before?: string; limit?: number } = {}) => data(GET('/v1/staff/audit', { params: { query } })),
      };
    },

    /** A game server's reports and its stream. Report at each change, and every 15 s. */
    server: (server: string) => ({
      report(arenas: Schemas['Arena'][]) {
        sequence = Math.max(sequence + 1, Date.now());
        return done(PUT('/v1/servers/{server}', { ...at({ server }), body: { arenas, sequence, runId } }));
      },
      withdraw() {
        sequence = Math.max(sequence + 1, Date.now());
        return done(DELETE('/v1/servers/{server}', { params: { path: { server }, query: { sequence } } }));
      },
      /** Nobody is placed on the server until `undrain`, or until it has stopped. */
      drain: () => done(PUT('/v1/servers/{server}/drain', at({ server }))),
      undrain: () => done(DELETE('/v1/servers/{server}/drain', at({ server }))),
      /** Each connection starts with a snapshot, which replaces all earlier messages. */
      parties: ({ holds = 'all', ...stream }: StreamOptions & { holds?: 'all' | 'changes' } = {}) =>
        follow<ServerMessage>(options, `/v1/servers/${encodeURIComponent(server)}/parties?holds=${holds}`, stream),
    }),

    /** A proxy's reports and its stream. Await each report on a player before the next, or a retry may reorder them. */
    proxy: (proxyId: string) => ({
      heartbeat: () => done(PUT('/v1/proxies/{proxyId}/heartbeat', at({ proxyId }))),
      snapshot: (body: Schemas['Snapshot']) => done(PUT('/v1/proxies/{proxyId}/players', { ...at({ proxyId }), body })),
      login: (playerId: string, body: Schemas['Login']) =>
        done(PUT('/v1/proxies/{proxyId}/players/{playerId}', { ...at({ proxyId, playerId }), body })),
      disconnect: (playerId: string, connectionId?: string) =>
        done(
          DELETE('/v1/proxies/{proxyId}/players/{playerId}', {
            params: { path: { proxyId, playerId }, query: { connectionId } },
          }),
        ),
      moved: (playerId: string, body: Schemas['Move']) =>
        done(PUT('/v1/proxies/{proxyId}/players/{playerId}/server', { ...at({ proxyId, playerId }), body })),
      /** Whether a snapshot with this digest would change nothing. The API's document says how to calculate it. */
      compareDigest: (digest: number) =>
        data(PUT('/v1/proxies/{proxyId}/digest', { ...at({ proxyId }), body: { digest } })),
      /** Logins, moves and disconnects that have piled up, each of another player. */
      batch: (body: Schemas['ReportBatch']) => done(PUT('/v1/proxies/{proxyId}/reports', { ...at({ proxyId }), body })),
      moveFailed: (playerId: string, body: Schemas['FailedMove']) =>
        done(PUT('/v1/proxies/{proxyId}/players/{playerId}/failed-move', { ...at({ proxyId, playerId }), body })),
      directives: (stream: StreamOptions = {}) =>
        follow<Directive>(options, `/v1/proxies/${encodeURIComponent(proxyId)}/directives`, stream),
    }),
  };
}

export type Client = ReturnType<typeof createClient>;
