import type { Request, Response } from 'express';
import type { Queries } from '../../actors/queries/queries.ts';
import { inviteView, partyView } from '../../actors/records/views.ts';
import { outwardParty } from '../../machines/party/hidden.ts';
import { exists, findMember, type Party } from '../../machines/party/schema.ts';
import { seesHiddenMembers } from '../access.ts';
import { isKnown } from './etags.ts';
import type { Operations } from './operation.ts';

const inFull = (party: Party) => ({ status: 200, body: partyView(party) }) as const;

const unlessKnown = (req: Request, party: Party) =>
  isKnown(req.headers['if-none-match'], party.version)
    ? ({ status: 304, version: party.version } as const)
    : inFull(party);

const seenBy = (res: Response, party: Party) => (seesHiddenMembers(res) ? party : outwardParty(party));

export const partyReads = (queries: Queries): Operations<'getParty' | 'getPartyOfPlayer' | 'listInvites'> => ({
  async getParty({ params, req, res }) {
    const found = await queries.party(params.partyId);
    const party = found && seenBy(res, found);
    return party && exists(party) ? unlessKnown(req, party) : { refused: 'party-not-found' };
  },

  async getPartyOfPlayer({ params: { playerId }, req, res }) {
    const found = await queries.partyOf(playerId);
    const party = found && seenBy(res, found.party);
    if (!party || !findMember(party, playerId)) return { refused: 'not-in-party' };
    // A bare version is not unique across parties, so up to here the tag may be that of the player's previous one.
    return party.version > found.pastVersion ? unlessKnown(req, party) : inFull(party);
  },

  async listInvites({ params, res }) {
    const held = await queries.invitesOf(params.playerId);
    const seen = held.filter(({ isOfHidden }) => !isOfHidden || seesHiddenMembers(res));
    return { status: 200, body: seen.map(({ party, invite }) => inviteView(party.id, invite)) };
  },
});
