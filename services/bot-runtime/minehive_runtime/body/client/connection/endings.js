const loadChat = /** @type {any} */ (require('prismarine-chat'))

/** @typedef {{cause: string, detail: string, transfer?: Orders.Transfer}} Ending */

/** What Velocity and BungeeCord put before the words of a server behind them. */
const RELAYED =
  /^(unable to connect to|you were kicked from|kicked whilst connecting to|could not connect to) [^:]*: */i

/**
 * Reasons in English: vanilla's, then those of Paper and Spigot, the proxies, AuthMe and the mod loaders.
 * A ban comes first: its reason is free text.
 * @type {[string, RegExp][]}
 */
const CAUSES = [
  ['banned', /^(you are|you have been|your ip address is) (ip )?banned/i],
  ['throttled', /^(connection throttled|you are logging in too fast|you have connected too fast)/i],
  ['duplicate_login', /^you logged in from another location/i],
  ['name_in_use', /^(that name is already taken|you are already connected to this|the same username is already)/i],
  ['whitelist', /^you are not white-?listed/i],
  ['server_full', /^(the )?server is full/i],
  ['needs_account', /^(failed to verify username|invalid session|missing profile public key)/i],
  ['needs_account', /^(you are not logged into your minecraft account|not authenticated with minecraft\.net)/i],
  ['wrong_version', /^(outdated|incompatible) (client|server)/i],
  ['needs_proxy', /^(this server requires you to connect with velocity|if you wish to use ip forwarding)/i],
  ['needs_password', /^login timeout exceeded/i],
  ['wrong_password', /^wrong password/i],
  ['needs_mods', /^(this server (has mods that require|requires fabric)|you are trying .* running neoforge, but you)/i],
]

/**
 * @param {unknown} component a chat component, as JSON text or NBT
 * @param {Bot['registry']} registry
 * @returns {string}
 */
function plainText(component, registry) {
  const text = loadChat(registry).fromNotch(component).toString().replace(/\s+/g, ' ').trim()
  // Half a surrogate pair would make Python refuse the frame.
  return Buffer.from(text).toString()
}

/**
 * @param {unknown} reason
 * @param {Bot['registry']} registry
 * @returns {Ending}
 */
function endingOfKick(reason, registry) {
  const detail = plainText(reason, registry)
  const words = detail.replace(RELAYED, '')
  return { cause: CAUSES.find(([, pattern]) => pattern.test(words))?.[0] ?? 'kicked', detail }
}

module.exports = { endingOfKick, plainText }
