const assert = require('node:assert/strict')
const { once } = require('node:events')
const http = require('node:http')
const { test } = require('node:test')
const { createClient } = require('minecraft-protocol')
const { microsoftLogin } = require('../../../services/bot-runtime/minehive_runtime/body/client/connection/account')
const {
  mendAccountOutages,
} = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/account-outages')

const REFRESH = '/oauth20_token.srf'
const PROFILE = '/minecraft/profile'
const KEYS = '/player/certificates'
const XBOX = { Token: 'xbox', NotAfter: '2000-01-01T00:00:00Z', DisplayClaims: { xui: [{ uhs: 'hash' }] } }
const ANSWERS = {
  [REFRESH]: { access_token: 'msa', refresh_token: 'next', expires_in: 0 },
  [PROFILE]: { id: '0123456789ab4def8123456789abcdef', name: 'Ada' },
  '/oauth20_connect.srf': { user_code: 'AB12CD', device_code: 'device', expires_in: 60, interval: 1 },
  '/authentication/login_with_xbox': { access_token: 'minecraft', expires_in: 0 },
}

/** How a login with a stale token ends when Microsoft answers some paths with these statuses. */
async function login(t, statuses, mend) {
  const microsoft = http.createServer(({ url }, response) => {
    response.writeHead(statuses[url] ?? (url === KEYS ? 404 : 200), { connection: 'close' })
    response.end(JSON.stringify(ANSWERS[url] ?? XBOX))
  })
  await once(microsoft.listen(0, '127.0.0.1'), 'listening')
  process.env.MINEHIVE_TEST_MICROSOFT = `http://127.0.0.1:${microsoft.address().port}`
  t.mock.method(console, 'warn', () => {})
  const account = { caches: { live: { token: { refresh_token: 'first', obtainedOn: 0, expires_in: 0 } } } }
  const { promise, resolve } = Promise.withResolvers()
  const client = createClient({
    username: 'Ada',
    version: '1.21.4',
    connect: () => resolve('connects'),
    ...microsoftLogin(account, Boolean, () => {
      // The library's retries would outlast the stand-in.
      client.authflow.getMsaToken = () => new Promise(() => {})
      resolve('must sign in again')
    }),
  })
  client.on('error', (error) => resolve(error.message))
  mend?.({ _client: client })
  return promise.finally(() => microsoft.close())
}

require('../../support/microsoft')

for (const [path, status, mistake] of [
  [REFRESH, 503, /must sign in again/],
  [PROFILE, 429, /does the account own minecraft/],
  [KEYS, 500, /connects/],
]) {
  test(`a ${status} from ${path} misleads the stock library, and is an outage for a bot`, async (t) => {
    assert.match(await login(t, { [path]: status }), mistake)
    assert.equal(
      await login(t, { [path]: status }, mendAccountOutages),
      `Microsoft's sign-in service failed: ${status}.`,
    )
  })
}

test('a good account connects, and a revoked one must sign in again', async (t) => {
  assert.equal(await login(t, {}, mendAccountOutages), 'connects')
  assert.equal(await login(t, { [REFRESH]: 400 }, mendAccountOutages), 'must sign in again')
})
