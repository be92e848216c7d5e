const { reportFault } = require('../errors')
const { toPlain, translated } = require('../protocol/text')
const { CommandError, Reader } = require('./reader')

/**
 * @typedef {object} Source whoever runs a command
 * @property {World} world
 * @property {string} name
 * @property {Player | null} player
 * @property {Vec3} position
 * @property {boolean} isOperator
 * @property {import('../signing/signed-chat').Line} [message] the one that came with a signed command
 * @property {(text: Text) => void} answer tells the source alone
 * @property {(text: Text) => void} report tells the source, and the operators who are online
 *
 * @typedef {(reader: Reader, source: Source) => () => void} Command reads its arguments and returns the deed, so
 * that a line with a mistake in it changes nothing
 */

/** @type {Map<string, Command>} */
const COMMANDS = new Map(
  Object.entries({
    ...require('./blocks'),
    ...require('./data'),
    ...require('./entities'),
    ...require('./experience'),
    ...require('./forceload'),
    ...require('./health'),
    ...require('./items'),
    ...require('./resource-pack'),
    ...require('./settings'),
    ...require('./slots'),
    ...require('./stall'),
    ...require('./summon'),
    ...require('./players'),
    ...require('./talk'),
    execute: require('./execute')(readCommand),
  }),
)
const FOR_EVERYONE = ['list', 'msg', 'tell', 'w']

/** @param {{isOperator: boolean}} source */
const commandNamesFor = ({ isOperator }) => (isOperator ? [...COMMANDS.keys()] : FOR_EVERYONE)

/** @type {(text: Text) => Text} */
const inRed = (text) => (typeof text === 'string' ? text : { ...text, color: 'red' })

/** @type {Command} */
function readCommand(reader, source) {
  const start = reader.cursor
  const name = reader.match(/[^ ]*/y)
  const command = commandNamesFor(source).includes(name) && COMMANDS.get(name)
  if (!command) throw reader.errorAt(start, start === 0 ? 'command.unknown.command' : 'command.unknown.argument')
  return command(reader, source)
}

/**
 * @param {Omit<Source, 'report'>} caller
 * @param {string} line
 */
function run(caller, line) {
  const { world, name, player, answer } = caller
  const report = (/** @type {Text} */ text) => {
    answer(text)
    const operators = world.everyone.filter((other) => other.isOperator && other !== player)
    world.announce({ ...translated('chat.type.admin', name, text), color: 'gray' }, operators)
  }
  try {
    const reader = new Reader(line)
    const deed = readCommand(reader, { ...caller, report })
    reader.end()
    deed()
    world.overworld.emit('flush')
  } catch (error) {
    if (error instanceof CommandError) return error.lines.map(inRed).forEach(answer)
    reportFault('a command', error)
    answer(inRed(translated('command.failed')))
  }
}

/**
 * @param {World} world
 * @param {string} line
 * @returns {string} the answer's lines with nothing between them, as vanilla's RCON gives them
 */
function runConsoleCommand(world, line) {
  let output = ''
  const answer = (/** @type {Text} */ text) => {
    output += toPlain(text)
  }
  const position = world.terrain.land.spawn
  run({ world, name: 'Rcon', player: null, position, isOperator: true, answer }, line.replace(/^\//, ''))
  return output
}

/**
 * @param {Player} player
 * @param {string} line
 * @param {Source['message']} [message]
 */
function runPlayerCommand(player, line, message) {
  const { world, name, position, isOperator } = player
  run({ world, name, player, position, isOperator, message, answer: (text) => world.announce(text, [player]) }, line)
}

module.exports = { commandNamesFor, runConsoleCommand, runPlayerCommand }
