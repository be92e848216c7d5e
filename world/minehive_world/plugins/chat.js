const { commandNamesFor, runPlayerCommand } = require('../commands')
const { translated } = require('../protocol/text')
const { commandTree } = require('../signing/command-tree')
const { ChatRefusal } = require('../signing/refusal')
const { chatOf, speak } = require('../speech')

const LONGEST = { message: 256, command: 32767 }
// Each line adds to a count that falls by one a tick.
const SPAM_PER_LINE = 20
const SPAM_LIMIT = 200
const [PERMISSION_LEVEL_0, PERMISSION_LEVEL_4] = [24, 28]

/** @param {string} text */
const hasIllegalCharacters = (text) => [...text].some((letter) => letter < ' ' || letter === '\x7f' || letter === '§')

/** @param {Player[]} players */
const sessionsOf = (players) => ({
  action: { initialize_chat: true },
  data: players.map((player) => ({ uuid: player.uuid, chatSession: chatOf(player).session })),
})

/**
 * @param {Player} player
 * @param {() => void} check
 */
function refusing(player, check) {
  try {
    check()
  } catch (error) {
    if (!(error instanceof ChatRefusal)) throw error
    if (error.isKick) player.kick(translated(error.message))
    else player.world.announce({ ...translated(error.message), color: 'red' }, [player])
  }
}

/** @type {Plugin} */
module.exports = (world) => {
  world.on('permissions', (player) => {
    const entityStatus = player.isOperator ? PERMISSION_LEVEL_4 : PERMISSION_LEVEL_0
    player.send('entity_status', { entityId: player.id, entityStatus })
    player.send('declare_commands', commandTree(commandNamesFor(player)))
  })

  world.on('join', (player) => {
    const chat = chatOf(player)
    let quietAt = 0
    const withKeys = world.everyone.filter((other) => chatOf(other).session)
    if (withKeys.length > 0 && !player.isChangingDimension) player.send('player_info', sessionsOf(withKeys))

    /**
     * @param {string} text
     * @param {number} longest
     * @param {() => void} deliver
     */
    function screen(text, longest, deliver) {
      if (text.length > longest) {
        const cause = "io.netty.handler.codec.DecoderException: Failed to decode packet 'serverbound/minecraft:chat'"
        return player.kick(translated('disconnect.genericReason', `Internal Exception: ${cause}`))
      }
      if (hasIllegalCharacters(text)) return player.kick(translated('multiplayer.disconnect.illegal_characters'))
      refusing(player, deliver)
      quietAt = Math.max(quietAt, world.age) + SPAM_PER_LINE
      if (quietAt - world.age >= SPAM_LIMIT && !player.isOperator) player.kick(translated('disconnect.spam'))
    }

    player.on('chat_session_update', (packet) =>
      refusing(player, () => chat.openSession(packet) && world.broadcast('player_info', sessionsOf([player]))),
    )
    player.on('message_acknowledgement', (packet) => refusing(player, () => chat.acknowledge(packet)))
    player.on('chat_message', (packet) =>
      screen(packet.message, LONGEST.message, () =>
        speak(world, { speaker: player.name, type: 'chat', line: chat.readMessage(packet) }),
      ),
    )
    player.on('chat_command', ({ command }) =>
      screen(command, LONGEST.command, () => runPlayerCommand(player, command)),
    )
    player.on('chat_command_signed', (packet) =>
      screen(packet.command, LONGEST.command, () => runPlayerCommand(player, packet.command, chat.readCommand(packet))),
    )
  })
}
