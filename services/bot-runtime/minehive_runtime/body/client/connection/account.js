/**
 * The login options for an account. Its tokens stay in memory, and renewed ones are reported for the gateway to keep.
 * @param {Orders.Account} account
 * @param {(account: Orders.Account) => void} onRenewed
 * @param {() => void} onExpired
 */
function microsoftLogin(account, onRenewed, onExpired) {
  /** @param {{cacheName: string}} which */
  function cacheFor({ cacheName }) {
    /** @param {Record<string, unknown>} value */
    async function setCached(value) {
      account.caches[cacheName] = value
      onRenewed(account)
    }
    return {
      setCached,
      getCached: async () => account.caches[cacheName] ?? {},
      setCachedPartial: (/** @type {object} */ part) => setCached({ ...account.caches[cacheName], ...part }),
      reset: () => setCached({}),
    }
  }
  return {
    auth: /** @type {const} */ ('microsoft'),
    profilesFolder: /** @type {any} */ (cacheFor),
    onMsaCode() {
      // Nobody is here to type a code. Throwing keeps the library from polling for one.
      onExpired()
      throw new Error('The account must sign in again.')
    },
  }
}

module.exports = { microsoftLogin }
