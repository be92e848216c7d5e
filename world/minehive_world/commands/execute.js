const { translated } = require('../protocol/text')
const { readBlockPosition, readBlockTest } = require('./arguments')
const { failure } = require('./reader')

/** @typedef {import('./index').Command} Command */

/**
 * `execute (if|unless) block POSITION BLOCK`, any number of times, and then perhaps `run COMMAND`.
 * @param {Command} readCommand
 * @returns {Command}
 */
module.exports = (readCommand) => (reader, source) => {
  /** @type {(() => boolean)[]} */
  const conditions = []
  do {
    const clause = reader.next().literal('if', 'unless', 'run')
    if (clause === 'run') {
      const deed = readCommand(reader.next(), source)
      return () => conditions.every((holds) => holds()) && deed()
    }
    reader.next().literal('block')
    const position = readBlockPosition(reader.next(), source.position)
    const matches = readBlockTest(reader.next())
    conditions.push(() => matches(source.world.terrain.blockAt(position)) === (clause === 'if'))
  } while (!reader.atEnd)

  return () => {
    // Only the last condition speaks; an earlier one that fails ends the command in silence.
    const failed = conditions.findIndex((holds) => !holds())
    if (failed === conditions.length - 1) throw failure('commands.execute.conditional.fail')
    if (failed < 0) source.answer(translated('commands.execute.conditional.pass'))
  }
}
