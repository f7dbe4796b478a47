import type { Request } from 'express';
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import { invitesOf, partyById, partyWithPastVersion } from '../../actors/queries/parties.ts';
import { inviteView, partyView } from '../../actors/records/views.ts';
import type { Party } from '../../machines/party/schema.ts';
import { isKnown } from './etags.ts';
import type { Operations } from './operation.ts';

const inFull = (party: Party) => ({ status: 200, body: partyView(party) }) as const;

const unlessKnown = (req: Request, party: Party) =>
  isKnown(req.headers['if-none-match'], party.version)
    ? ({ status: 304, version: party.version } as const)
    : inFull(party);

export const partyReads = (dispatcher: Dispatcher): Operations<'getParty' | 'getPartyOfPlayer' | 'listInvites'> => ({
  async getParty({ params, req, viewer }) {
    const party = await dispatcher.run((tx) => partyById(tx, viewer, params.partyId));
    return party ? unlessKnown(req, party) : { refused: 'party-not-found' };
  },

  async getPartyOfPlayer({ params, req, viewer }) {
    const { party, pastVersion } = await dispatcher.run((tx) => partyWithPastVersion(tx, viewer, params.playerId));
    if (!party) return { refused: 'not-in-party' };
    // Versions repeat across parties, so an ETag up to `pastVersion` may belong to the player's previous party.
    return party.version > pastVersion ? unlessKnown(req, party) : inFull(party);
  },

  async listInvites({ params, viewer }) {
    const held = await dispatcher.run((tx) => invitesOf(tx, viewer, params.playerId));
    return { status: 200, body: held.map(({ party, invite }) => inviteView(party.id, invite)) };
  },
});
