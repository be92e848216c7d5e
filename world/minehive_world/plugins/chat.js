const { commandNamesFor, runPlayerCommand } = require('../commands')
const { translated } = require('../protocol/text')
const { speak } = require('../speech')

/** @typedef {import('../player').Player} Player */

const LONGEST = { message: 256, command: 32767 }
// Each line adds to a count that falls by one a tick.
const SPAM_PER_LINE = 20
const SPAM_LIMIT = 200
const [PERMISSION_LEVEL_0, PERMISSION_LEVEL_4] = [24, 28]

/** @param {string} text */
const hasIllegalCharacters = (text) => [...text].some((letter) => letter < ' ' || letter === '\x7f' || letter === '§')

/**
 * A tree that lets a client complete the names of commands, each followed by any text.
 * @param {string[]} names
 */
function commandTree(names) {
  const [ROOT, LITERAL, ARGUMENT] = [0, 1, 2]
  /** @type {(type: number, children: number[], extraNodeData?: object) => object} */
  const node = (type, children, extraNodeData) => ({
    flags: {
      command_node_type: type,
      has_command: Number(type !== ROOT),
      has_redirect_node: 0,
      has_custom_suggestions: 0,
      unused: 0,
    },
    children,
    extraNodeData,
  })
  const nodes = [
    node(
      ROOT,
      names.map((_, i) => i + 2),
    ),
    node(ARGUMENT, [], { name: 'arguments', parser: 'brigadier:string', properties: 'GREEDY_PHRASE' }),
    ...names.map((name) => node(LITERAL, [1], { name })),
  ]
  return { nodes, rootIndex: 0 }
}

/** @type {import('../host').Plugin} */
module.exports = (world) => {
  world.on('permissions', (player) => {
    const entityStatus = player.isOperator ? PERMISSION_LEVEL_4 : PERMISSION_LEVEL_0
    player.send('entity_status', { entityId: player.id, entityStatus })
    player.send('declare_commands', commandTree(commandNamesFor(player)))
  })

  world.on('join', (player) => {
    let quietAt = 0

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
      deliver()
      quietAt = Math.max(quietAt, world.age) + SPAM_PER_LINE
      if (quietAt - world.age >= SPAM_LIMIT && !player.isOperator) player.kick(translated('disconnect.spam'))
    }

    player.on('chat_message', ({ message }) =>
      screen(message, LONGEST.message, () => speak(world, { speaker: player, type: 'chat', text: message })),
    )
    for (const name of ['chat_command', 'chat_command_signed']) {
      player.on(name, ({ command }) => screen(command, LONGEST.command, () => runPlayerCommand(player, command)))
    }
  })
}
