const { translated } = require('../protocol/text')
const { speak } = require('../speech')
const { readMessage } = require('./arguments')
const { readPlayers } = require('./selectors')

/** @typedef {import('./index').Command} Command */

/** @type {Command} */
function say(reader, source) {
  const text = readMessage(reader.next())
  return () => speak(source.world, { speaker: source.player ?? source, type: 'say_command', text })
}

/** @type {Command} */
function whisper(reader, source) {
  const targets = readPlayers(reader.next(), source)
  const text = readMessage(reader.next())
  const { world, player } = source
  return () => {
    for (const target of targets()) {
      if (player) speak(world, { speaker: player, type: 'msg_command_outgoing', text, target: target.name }, [player])
      else source.answer(translated('commands.message.display.outgoing', target.name, text))
      speak(world, { speaker: player ?? source, type: 'msg_command_incoming', text }, [target])
    }
  }
}

module.exports = { say, msg: whisper, tell: whisper, w: whisper }
