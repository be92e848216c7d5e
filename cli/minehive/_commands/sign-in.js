// Signs a Microsoft account in by device code. The tokens go into the folder given; all else is JSON lines on stdout.

const { setTimeout } = require('node:timers/promises')
const { Authflow, Titles } = require('prismarine-auth')

// The title that minecraft-protocol signs in with, so that it can renew these tokens.
const OPTIONS = /** @type {const} */ ({
  flow: 'live',
  authTitle: Titles.MinecraftNintendoSwitch,
  deviceType: 'Nintendo',
})
// Giving up at once would cost the user another code.
const PROFILE_TRIES = 3
const PAUSE_MS = 1000
const NO_PLAYER = 'the account does not own Minecraft: Java Edition, or has not chosen a player name yet'

/** @param {object} record */
const print = (record) => process.stdout.write(`${JSON.stringify(record)}\n`)

async function signIn() {
  const flow = new Authflow('bot', process.argv[2], OPTIONS, (code) =>
    print({ code: code.user_code, page: code.verification_uri }),
  )
  const { token } = await flow.getMinecraftJavaToken()
  print(await playerOf(flow, token))
}

/**
 * Asks for the profile itself, since the library's own way hides why that failed.
 * @param {any} flow
 * @param {string} token
 */
async function playerOf(flow, token) {
  for (let tries = 1; ; tries++) {
    try {
      return { player: (await flow.mca.fetchProfile(token)).name }
    } catch (error) {
      const status = /^\d{3}\b/.exec(/** @type {Error} */ (error).message)?.[0] ?? 'no answer'
      if (status === '404') return { error: NO_PLAYER }
      if (tries === PROFILE_TRIES) return { error: `Minecraft's profile service failed (${status})` }
      await setTimeout(PAUSE_MS)
    }
  }
}

process.stdin.on('end', () => process.exit(1)).resume()
signIn()
  .catch((error) => print({ error: String(error.message).split('\n')[0].slice(0, 200) }))
  .finally(() => process.stdin.destroy())
