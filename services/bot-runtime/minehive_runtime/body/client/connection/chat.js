const loadChat = /** @type {any} */ (require('prismarine-chat'))

const CHAT_BOX = 1
const MAX_SYSTEM_CHARACTERS = 1000
const [PUBLIC, WHISPER] = ['minecraft:chat', 'minecraft:msg_command_incoming']
/** The game's own texts that a plugin may use for a player's line. Its others are news, such as deaths. */
const SPEECH = ['chat.type.text', 'commands.message.display.incoming']

/**
 * @typedef {{kind: 'chat', uuid: string | null, name: string, text: string, whisper: boolean}
 *   | {kind: 'system_line', first_named: string, text: string}} Line
 */

/**
 * Reports what other players say. The sender is the one that the packet gives; the text is never read for one.
 * A system message has no sender. If it names another player it is passed on, for the profile's patterns to judge.
 * @param {Bot} bot
 * @param {(line: Line) => void} onLine
 */
function hearChat(bot, onLine) {
  const ChatMessage = loadChat(bot.registry)
  /** @type {(type: any) => string} */
  const kindOf = (type) => /** @type {any} */ (bot.registry).chatFormattingById?.[type.chatType ?? type]?.name ?? ''
  const isOnline = (/** @type {string} */ name) => Object.hasOwn(bot.players, name)

  bot._client.on('player_chat', ({ senderUuid: uuid, plainMessage: text, type }) => {
    const name = Object.values(bot.players).find((player) => player.uuid === uuid)?.username
    if (name === undefined || name === bot.username) return
    const kind = kindOf(type)
    if (!kind.endsWith('_outgoing')) onLine({ kind: 'chat', uuid, name, text, whisper: kind === WHISPER })
  })

  // A name without a UUID: the whisper of a client that sends commands unsigned, or chat stripped of its signatures.
  bot._client.on('profileless_chat', ({ message, name: label, type }) => {
    const [kind, name] = [kindOf(type), plain(ChatMessage.fromNotch(label))]
    if (!(kind === PUBLIC || kind === WHISPER) || !isOnline(name) || name === bot.username) return
    onLine({ kind: 'chat', uuid: null, name, text: plain(ChatMessage.fromNotch(message)), whisper: kind === WHISPER })
  })

  bot._client.on('systemChat', ({ positionId, formattedMessage }) => {
    if (positionId !== CHAT_BOX) return
    const message = ChatMessage.fromNotch(formattedMessage)
    if (Object.hasOwn(bot.registry.language, message.translate ?? '') && !SPEECH.includes(message.translate)) return
    const text = plain(message)
    // A Bedrock player's name begins with a dot.
    const name = (text.match(/\.?\w+/g) ?? []).flatMap((word) => [word, word.replace('.', '')]).find(isOnline)
    if (name && name !== bot.username) onLine({ kind: 'system_line', first_named: name, text })
  })
}

/** @param {object} message */
function plain(message) {
  const text = String(message).replace(/§./g, '').slice(0, MAX_SYSTEM_CHARACTERS)
  // Half a surrogate pair would make Python refuse the frame.
  return Buffer.from(text).toString()
}

module.exports = { hearChat, plain }
