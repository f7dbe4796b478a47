// Players who do things at random, and a ledger of what the service has told them that it did.
import { randomUUID } from 'node:crypto';

const PLAYERS = 48;
/** Players mostly deal with their neighbours, so that commands meet at the same parties. */
const NEIGHBOURS = 12;
const LOBBIES = ['lobby-1', 'lobby-2'];

/**
 * The event that an acknowledged command must have caused, as text; nothing for those that a timer or a report causes.
 * Commands and events are counted by it, so a lost one and a doubled one both show.
 */
function effectOf({ type, partyId, payload, members, version }, acknowledged) {
  switch (type) {
    case 'party.created':
      return `created ${partyId}`;
    case 'party.invited':
      return `invited ${partyId} ${payload.targetId} ${payload.expiresAt}`;
    case 'party.joined':
      return `joined ${partyId} ${members.at(-1).id} ${version}`;
    case 'party.denied':
      return `denied ${partyId} ${payload.playerId}`;
    case 'party.kicked':
      return payload.reason ? `removed ${payload.playerId}` : `kicked ${partyId} ${payload.playerId} ${version}`;
    case 'party.left':
      return payload.reason === 'leave' ? `left ${payload.playerId}` : undefined;
    case 'party.leader-changed':
      return members.some(({ id }) => id === payload.previousLeaderId)
        ? `promoted ${partyId} ${payload.leaderId} ${version}`
        : undefined;
    case 'party.disbanded':
      if (payload.reason !== 'staff') return payload.reason === 'leader' ? `disbanded ${partyId}` : undefined;
      // Removing the only member ends a party too.
      return payload.formerMembers.length === 1 && !acknowledged.has(`ended ${partyId}`)
        ? `removed ${payload.formerMembers[0].id}`
        : `ended ${partyId}`;
    case 'party.join-requested':
      return `requested ${partyId} ${payload.requesterId} ${payload.expiresAt}`;
    case 'party.join-request-answered':
      return payload.outcome === 'denied' ? `rejected ${partyId} ${payload.requesterId}` : undefined;
    case 'party.visibility-changed':
      return `visible ${partyId} ${payload.public} ${version}`;
    case 'party.chat':
      return `said ${payload.message}`;
    case 'party.warp':
      return LOBBIES.includes(payload.server) ? undefined : `warped ${payload.server}`;
    case 'party.invite-revoked':
      return `revoked ${partyId} ${payload.targetId}`;
    case 'party.role-changed':
    case 'party.all-invite-changed':
    case 'party.mute-changed':
      return `${type} ${partyId} ${version}`;
    default:
      return undefined;
  }
}

export class Crowd {
  players = Array.from({ length: PLAYERS }, (_, i) => ({
    id: randomUUID(),
    name: `Player${i}`,
    proxyId: `p${i % 3}`,
    connectionId: randomUUID(),
  }));
  /** Effects that must have happened once for each time that they stand here. */
  acknowledged = [];
  /** Effects that a command may or may not have needed, such as opening a party that was open: once at most. */
  permitted = new Set();
  outcomes = {};
  commands = 0;

  /** `partyOf` is what the event stream has shown so far, which may be out of date. */
  constructor(private partyOf) {}

  login = (send, { id, name, proxyId, connectionId }) =>
    send('PUT', `/v1/proxies/${proxyId}/players/${id}`, { name, connectionId, server: LOBBIES[0] });

  owns = (playerId) => this.players.some(({ id }) => id === playerId);

  /** One player does one thing. */
  async act(send, random) {
    const pick = (list) => list[Math.floor(random() * list.length)];
    const block = Math.floor((random() * PLAYERS) / NEIGHBOURS) * NEIGHBOURS;
    const neighbours = this.players.slice(block, block + NEIGHBOURS);
    const me = pick(neighbours);
    const party = this.partyOf(me.id);
    // Those with a party mostly turn to those without, and the other way round.
    const other = pick([pick(neighbours), ...neighbours.filter(({ id }) => !this.partyOf(id) !== !party)]);
    const [name, action] = pick(
      Object.entries({
        ...this.#anyTime(me, other, pick),
        ...(party ? this.#inParty(me, other, party, pick, neighbours) : this.#alone(send, me, other)),
      }).flatMap(([key, [weight, run]]) => Array(weight).fill([key, run])),
    );
    await action((method, path, body, effect) => this.#command(send, name, method, path, body, effect));
  }

  async #command(send, name, method, path, body, effect) {
    const answer = await send(method, path, body);
    this.commands++;
    this.outcomes[name] ??= { done: 0, refused: 0, failed: 0 };
    const isFailure =
      answer.status >= 500 || ['validation-failed', 'idempotency-key-reused'].includes(answer.body?.code);
    this.outcomes[name][answer.ok ? 'done' : isFailure ? 'failed' : 'refused']++;
    const expected = answer.ok && effect?.(answer.body, answer.status);
    if (expected) this.acknowledged.push(expected);
    return answer;
  }

  #invite(call, me, other) {
    return call('POST', '/v1/parties/invites', { actorId: me.id, targetName: other.name }, ({ partyId, expiresAt }) => {
      this.permitted.add(`created ${partyId}`);
      return `invited ${partyId} ${other.id} ${expiresAt}`;
    });
  }

  /** One at a time for each player, as on a real proxy. The old connection's end comes before or after the login. */
  async #reconnect(call, me) {
    if (me.isReconnecting) return;
    me.isReconnecting = true;
    const path = `/v1/proxies/${me.proxyId}/players/${me.id}`;
    const end = `${path}?connectionId=${me.connectionId}`;
    me.connectionId = randomUUID();
    const steps = [
      () => call('DELETE', end),
      () => call('PUT', path, { name: me.name, connectionId: me.connectionId, server: LOBBIES[0] }),
    ];
    for (const step of this.commands % 3 ? steps : steps.toReversed()) await step();
    me.isReconnecting = false;
  }

  #anyTime(me, other, pick) {
    const [isRare, until] = [pick([true, false, false, false]), new Date(Date.now() + 300).toISOString()];
    const preferences = { invites: 'on', follow: pick(['on', 'ask', 'off']), ignored: isRare ? [other] : [] };
    const [action, body] = pick([['mute', { until }], ['unmute'], ['hide', { hidden: isRare }], ['erase']]);
    const [method, path, content] = pick([
      ['PUT', `/v1/players/${me.id}/preferences`, preferences],
      ['PUT', `/v1/players/${me.id}/standing`, { hidden: isRare }],
      ['POST', `/v1/staff/players/${me.id}/${action}`, { by: 'Mia', ...body }],
    ]);
    return {
      standing: [2, (call) => call(method, path, content)],
      reconnect: [1, (call) => this.#reconnect(call, me)],
    };
  }

  #alone(send, me, other) {
    const joined = ({ id, version }) => `joined ${id} ${me.id} ${version}`;
    const theirs = this.partyOf(other.id);
    const answer = (verb, effect) => async (call) => {
      const { body: invites } = await send('GET', `/v1/players/${me.id}/invites`);
      const partyId = invites[0]?.partyId ?? theirs?.id;
      if (partyId)
        await call('POST', `/v1/players/${me.id}/invites/${partyId}/${verb}`, undefined, (body) =>
          effect(body, partyId),
        );
    };
    const asked = (body, status) =>
      status === 200 ? joined(body) : `requested ${body.partyId} ${me.id} ${body.expiresAt}`;
    return {
      create: [1, (call) => call('POST', '/v1/parties', { leaderId: me.id }, ({ id }) => `created ${id}`)],
      invite: [1, (call) => this.#invite(call, me, other)],
      accept: [12, answer('accept', joined)],
      deny: [1, answer('deny', (_, partyId) => `denied ${partyId} ${me.id}`)],
      join: [3, (call) => call('POST', `/v1/players/${me.id}/party/join`, { targetName: other.name }, joined)],
      request: [6, (call) => call('POST', `/v1/players/${me.id}/party/requests`, { targetName: other.name }, asked)],
    };
  }

  #inParty(me, other, { id, leaderId, members }, pick, neighbours) {
    const lead = (route, body, effect) => (call) =>
      call('POST', `/v1/parties/${id}/${route}`, { actorId: leaderId, ...body }, effect);
    const [targetId, unique, isPublic] = [pick(members).id, randomUUID(), pick([true, true, false])];
    const mayCause = (type) => (party) => void this.permitted.add(`party.${type}-changed ${id} ${party.version}`);
    const mayKickAny = ({ version }) => {
      for (const { id: playerId } of neighbours)
        for (const before of [0, 1, 2]) this.permitted.add(`kicked ${id} ${playerId} ${version - before}`);
    };
    const [ofStaff, byStaff] = pick([
      [`players/${targetId}/remove`, `removed ${targetId}`],
      [`parties/${id}/disband`, `ended ${id}`],
    ]);
    const move = { server: pick(LOBBIES) };
    return {
      role: [2, lead('role', { targetId, role: pick(['moderator', 'member']) }, mayCause('role'))],
      'all-invite': [1, lead('all-invite', {}, mayCause('all-invite'))],
      mute: [1, lead('mute', { enabled: !isPublic }, mayCause('mute'))],
      revoke: [1, lead('invites/revoke', { targetId: other.id }, () => `revoked ${id} ${other.id}`)],
      'kick-away': [1, lead('kick-away', {}, mayKickAny)],
      go: [1, (call) => call('POST', `/v1/players/${me.id}/party/go`)],
      arrive: [2, (call) => call('PUT', `/v1/proxies/${me.proxyId}/players/${me.id}/server`, move)],
      staff: [1, (call) => call('POST', `/v1/staff/${ofStaff}`, { by: 'Mia' }, () => byStaff)],
      invite: [10, (call) => this.#invite(call, { id: leaderId }, other)],
      chat: [6, lead('chat', { actorId: me.id, message: unique }, () => `said ${unique}`)],
      warp: [2, lead('warp', { server: unique }, () => `warped ${unique}`)],
      kick: [2, lead('kick', { targetId }, ({ version }) => `kicked ${id} ${targetId} ${version}`)],
      promote: [2, lead('promote', { targetId }, ({ version }) => `promoted ${id} ${targetId} ${version}`)],
      public: [
        3,
        lead(
          'public',
          { public: isPublic },
          ({ version }) => void this.permitted.add(`visible ${id} ${isPublic} ${version}`),
        ),
      ],
      approve: [
        3,
        lead(
          'join-requests/accept',
          { requesterName: other.name },
          ({ version }) => `joined ${id} ${other.id} ${version}`,
        ),
      ],
      reject: [1, lead('join-requests/reject', { requesterName: other.name }, () => `rejected ${id} ${other.id}`)],
      disband: [1, lead('disband', {}, () => `disbanded ${id}`)],
      leave: [4, (call) => call('POST', `/v1/players/${me.id}/party/leave`, undefined, () => `left ${me.id}`)],
    };
  }

  /** A torn commit may have kept its answer without its event, or the other way round. */
  violationsAgainst(events, tornCommits) {
    const balance = new Map();
    const count = (effect, by) => balance.set(effect, (balance.get(effect) ?? 0) + by);
    const acknowledged = new Set(this.acknowledged);
    // A kick also revokes its member's invites, in the same commit.
    const actOn = ({ partyId, occurredAt }, playerId) => `${partyId} ${occurredAt} ${playerId}`;
    const kicks = new Set(
      events.flatMap((event) => (event.type === 'party.kicked' ? actOn(event, event.payload.playerId) : [])),
    );
    const asked = events.filter(
      (event) => event.type !== 'party.invite-revoked' || !kicks.has(actOn(event, event.payload.inviterId)),
    );
    for (const effect of asked.map((event) => effectOf(event, acknowledged)).filter(Boolean)) count(effect, 1);
    for (const effect of this.acknowledged) count(effect, -1);
    const unbalanced = [...balance].flatMap(([effect, surplus]) =>
      surplus < 0
        ? Array(-surplus).fill(`acknowledged, but without its event: ${effect}`)
        : Array(Math.max(surplus - Number(this.permitted.has(effect)), 0)).fill(`an event too many: ${effect}`),
    );
    return [
      ...(unbalanced.length > tornCommits ? unbalanced : []),
      ...Object.entries(this.outcomes)
        .filter(([, { failed }]) => failed > 0)
        .map(([name, { failed }]) => `${name} failed ${failed} times`),
    ];
  }
}
