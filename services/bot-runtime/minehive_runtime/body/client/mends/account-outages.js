// prismarine-auth swallows three kinds of failed request, so an outage at Microsoft passes for an expired sign-in, for an
// account that does not own the game, or for one that has no key to sign its chat with.

/** An answer about the account. All else is an outage: no answer, a time-out, a rate limit or a server's error. */
const REFUSAL = /^4(?!08|29)\d\d /

/** @param {Bot} bot */
function mendAccountOutages(bot) {
  const client = /** @type {any} */ (bot._client)
  if (!client.authflow) return
  const { msa, mca } = client.authflow
  for (const [manager, method] of [
    [msa, 'refreshTokens'],
    [mca, 'fetchProfile'],
    [mca, 'fetchCertificates'],
  ]) {
    const request = manager[method].bind(manager)
    manager[method] = (/** @type {unknown[]} */ ...args) =>
      request(...args).catch((/** @type {Error} */ error) => {
        if (REFUSAL.test(error.message)) throw error
        const cause = /^\d{3}\b/.exec(error.message)?.[0] ?? 'no usable answer'
        client.emit('error', new Error(`Microsoft's sign-in service failed: ${cause}.`))
        return new Promise(() => {}) // this login is over, and the library must not go on with it
      })
  }
}

module.exports = { mendAccountOutages }
