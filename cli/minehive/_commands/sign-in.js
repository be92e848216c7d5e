// Signs a Microsoft account in by device code. The tokens go into the folder given; all else is JSON lines on stdout.

const { Authflow, Titles } = require('prismarine-auth')

// The title that minecraft-protocol signs in with, so that it can renew these tokens.
const OPTIONS = /** @type {const} */ ({
  flow: 'live',
  authTitle: Titles.MinecraftNintendoSwitch,
  deviceType: 'Nintendo',
})

/** @param {object} record */
const print = (record) => process.stdout.write(`${JSON.stringify(record)}\n`)

async function signIn() {
  const flow = new Authflow('bot', process.argv[2], OPTIONS, (code) =>
    print({ code: code.user_code, page: code.verification_uri }),
  )
  const { profile } = await flow.getMinecraftJavaToken({ fetchProfile: true })
  print(profile?.name ? { player: profile.name } : { error: 'the account does not own Minecraft: Java Edition' })
}

process.stdin.on('end', () => process.exit(1)).resume()
signIn()
  .catch((error) => print({ error: String(error.message).split('\n')[0].slice(0, 200) }))
  .finally(() => process.stdin.destroy())
