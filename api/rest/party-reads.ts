import type { Request } from 'express';
import type { Queries } from '../../actors/queries/queries.ts';
import { inviteView, partyView } from '../../actors/records/views.ts';
import type { Party } from '../../machines/party/schema.ts';
import { isKnown } from './etags.ts';
import type { Operations } from './operation.ts';

const inFull = (party: Party) => ({ status: 200, body: partyView(party) }) as const;

const unlessKnown = (req: Request, party: Party) =>
  isKnown(req.headers['if-none-match'], party.version)
    ? ({ status: 304, version: party.version } as const)
    : inFull(party);

export const partyReads = (queries: Queries): Operations<'getParty' | 'getPartyOfPlayer' | 'listInvites'> => ({
  async getParty({ params, req }) {
    const party = await queries.party(params.partyId);
    return party ? unlessKnown(req, party) : { refused: 'party-not-found' };
  },

  async getPartyOfPlayer({ params, req }) {
    const found = await queries.partyOf(params.playerId);
    if (!found) return { refused: 'not-in-party' };
    // A bare version is not unique across parties, so up to here the tag may be that of the player's previous one.
    return found.party.version > found.pastVersion ? unlessKnown(req, found.party) : inFull(found.party);
  },

  async listInvites({ params }) {
    const held = await queries.invitesOf(params.playerId);
    return { status: 200, body: held.map(({ party, invite }) => inviteView(party.id, invite)) };
  },
});
