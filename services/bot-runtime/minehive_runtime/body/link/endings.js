const loadChat = /** @type {any} */ (require('prismarine-chat'))

/** @typedef {{cause: string, detail: string}} Ending */

/** Vanilla's reasons in English, then the wording of Paper and Spigot. A ban comes first: its reason is free text.
 * @type {[string, RegExp][]} */
const CAUSES = [
  ['banned', /^(you are|you have been|your ip address is) (ip )?banned/i],
  ['throttled', /^connection throttled/i],
  ['duplicate_login', /^you logged in from another location/i],
  ['whitelist', /^you are not white-?listed/i],
  ['server_full', /^(the )?server is full/i],
  ['needs_account', /^(failed to verify username|invalid session|missing profile public key)/i],
  ['wrong_version', /^(outdated|incompatible) (client|server)/i],
]

/**
 * @param {unknown} reason a chat component, as JSON text or NBT
 * @param {import('mineflayer').Bot['registry']} registry
 * @returns {Ending}
 */
function endingOfKick(reason, registry) {
  const detail = loadChat(registry).fromNotch(reason).toString()
  return { cause: CAUSES.find(([, pattern]) => pattern.test(detail))?.[0] ?? 'kicked', detail }
}

module.exports = { endingOfKick }
