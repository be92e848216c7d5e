const { Failure } = require('../core/task')

const loadChat = /** @type {any} */ (require('prismarine-chat'))

const ANSWER_MS = 8000
/** A plugin may answer from another thread, some time after its command has returned. */
const FIRST_LINE_MS = 1000
const NEXT_LINE_MS = 250
const MAX_CHARACTERS = 16_000
const CHAT_BOX = 1
/** What a server tells everyone, or every operator, whatever they have asked. */
const NEWS = /^(multiplayer\.player\.|death\.|sleep\.|chat\.type\.)/

/**
 * Nothing ties the system messages that follow to the command, but a server works through
 * a player's packets in order: after a round trip, it has run the command.
 * @type {Query<'serverCommand'>}
 */
async function serverCommand(task, { line }) {
  const client = /** @type {any} */ (task.bot._client)
  const ChatMessage = loadChat(task.bot.registry)
  const printed = { text: '', failed: false, unknown: false }
  let hasRun = false
  let heardAt = 0

  /** @param {{positionId: number, formattedMessage: string}} packet */
  function onMessage({ positionId, formattedMessage }) {
    const message = ChatMessage.fromNotch(formattedMessage)
    if (positionId !== CHAT_BOX || NEWS.test(message.translate ?? '') || printed.text.length > MAX_CHARACTERS) return
    // Vanilla wraps an error in an empty red component.
    if (!printed.text) printed.failed = message.color === 'red'
    printed.unknown ||= [message, ...(message.extra ?? [])].some((part) => part.translate === 'command.unknown.command')
    printed.text += `${printed.text && '\n'}${message.toString()}`
    heardAt = performance.now()
  }

  /** @param {boolean} answered */
  function onCaughtUp(answered) {
    hasRun = answered
    heardAt = performance.now()
  }

  client.on('systemChat', onMessage)
  try {
    task.body.say(line)
    task.body.answers.roundTrip().then(onCaughtUp)
    if (!(await task.until(() => hasRun, ANSWER_MS)) && !printed.text) {
      throw new Failure('timed_out', 'The server did not answer in time. It may still run the command.', 'timed_out')
    }
    await task.until(() => performance.now() - heardAt > (printed.text ? NEXT_LINE_MS : FIRST_LINE_MS), ANSWER_MS)
  } finally {
    client.off('systemChat', onMessage)
  }
  // Half a surrogate pair would make Python refuse the frame.
  return { ...printed, text: Buffer.from(printed.text).toString() }
}

module.exports = { queries: { serverCommand } }
