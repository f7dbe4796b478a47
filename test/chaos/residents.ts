// Parties whose players stay online and do nothing. Whatever happens to the service, nothing may happen to them.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';

const PARTIES = 8;

export class Residents {
  parties = [];

  async moveIn(send, proxyIds) {
    for (let i = 0; i < PARTIES; i++) {
      const [leader, ...others] = proxyIds.map((proxyId) => ({
        id: randomUUID(),
        name: `Resident${i}${proxyId}`,
        proxyId,
      }));
      for (const { id, name, proxyId } of [leader, ...others])
        await send('PUT', `/v1/proxies/${proxyId}/players/${id}`, { name });
      let party;
      for (const { id, name } of others) {
        const { body: invite } = await send('POST', '/v1/parties/invites', { actorId: leader.id, targetName: name });
        party = (await send('POST', `/v1/players/${id}/invites/${invite.partyId}/accept`)).body;
      }
      this.parties.push(party);
    }
  }

  own(partyId) {
    return this.parties.some(({ id }) => id === partyId);
  }

  async violations(send) {
    const violations = [];
    for (const { version: _, ...party } of this.parties) {
      const { version, ...now } = (await send('GET', `/v1/players/${party.leaderId}/party`)).body;
      if (!isDeepStrictEqual(now, party)) violations.push(`party ${party.id} has changed, though its players stayed`);
    }
    return violations;
  }
}
