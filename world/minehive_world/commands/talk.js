const { translated } = require('../protocol/text')
const { speak } = require('../speech')
const { readMessage } = require('./arguments')
const { readPlayers } = require('./selectors')

/** @type {Command} */
function say(reader, source) {
  const text = readMessage(reader.next())
  return () => speak(source.world, { speaker: source.name, type: 'say_command', line: source.message ?? text })
}

/** @type {Command} */
function whisper(reader, source) {
  const targets = readPlayers(reader.next(), source)
  const text = readMessage(reader.next())
  const { world, player, name: speaker } = source
  const line = source.message ?? text
  return () => {
    for (const target of targets()) {
      if (player) speak(world, { speaker, type: 'msg_command_outgoing', line, target: target.name }, [player])
      else source.answer(translated('commands.message.display.outgoing', target.name, text))
      speak(world, { speaker, type: 'msg_command_incoming', line }, [target])
    }
  }
}

/**
 * Sends a system message, as a chat plugin does. Of vanilla's components it takes only plain text.
 * @type {Command}
 */
function tellraw(reader, source) {
  const targets = readPlayers(reader.next(), source)
  const start = reader.next().cursor
  const text = plainComponent(reader.match(/.*/sy))
  if (text === undefined) throw reader.errorAt(start, 'argument.component.invalid', 'give "text" or {"text":"text"}')
  return () => source.world.announce(text, targets())
}

/**
 * @param {string} json
 * @returns {string | undefined}
 */
function plainComponent(json) {
  try {
    const component = JSON.parse(json)
    return [component, component.text].find((each) => typeof each === 'string')
  } catch {
    return undefined
  }
}

module.exports = { say, tellraw, msg: whisper, tell: whisper, w: whisper }
