import { OAuth2Server } from 'oauth2-mock-server';

export const TENANT = '11111111-2222-3333-4444-55555555abcd';
export const AUDIENCE = '66666666-7777-8888-9999-00000000abcd';

/** A real OAuth server on loopback whose tokens look like Entra's, and the settings that trust it. */
export async function startIssuer() {
  const server = new OAuth2Server();
  let { kid } = await server.issuer.keys.generate('RS256');
  await server.start(0, '127.0.0.1');
  const url = `http://127.0.0.1:${server.address().port}`;
  const iss = `https://login.microsoftonline.com/${TENANT}/v2.0`;
  const usual = { iss, aud: AUDIENCE, tid: TENANT, azp: 'proxies', roles: ['Quelea.Client'] };
  server.service.on('beforeTokenSigning', ({ payload }) => Object.assign(payload, usual));

  return {
    server,
    tokenUrl: `${url}/token`,
    env: {
      QUELEA_AUTH_ISSUER: iss,
      QUELEA_AUTH_AUDIENCE: AUDIENCE,
      QUELEA_AUTH_TENANT_ID: TENANT,
      QUELEA_AUTH_JWKS_URL: `${url}/jwks`,
    },
    token: (claims = {}) =>
      server.issuer.buildToken({ kid, scopesOrTransform: (_, payload) => Object.assign(payload, usual, claims) }),
    async rotate(algorithm = 'RS256') {
      ({ kid } = await server.issuer.keys.generate(algorithm));
    },
    stop: () => server.listening && server.stop(),
  };
}

export const bearer = (token) => ({ authorization: `Bearer ${token}` });
