const { translated } = require('../protocol/text')
const { readBlockPosition, readBlockTest } = require('./arguments')
const { failure } = require('./reader')
const { readEntityCount } = require('./selectors')

/**
 * `execute (if|unless) (block POSITION BLOCK|entity TARGETS)`, any number of times, and then perhaps `run COMMAND`.
 * @param {Command} readCommand
 * @returns {Command}
 */
module.exports = (readCommand) => (reader, source) => {
  /** @type {(() => boolean)[]} */
  const conditions = []
  /** @type {(() => number) | null} set while the last condition is about entities */
  let count = null
  do {
    const clause = reader.next().literal('if', 'unless', 'run')
    if (clause === 'run') {
      const deed = readCommand(reader.next(), source)
      return () => conditions.every((holds) => holds()) && deed()
    }
    if (reader.next().literal('block', 'entity') === 'entity') {
      const found = readEntityCount(reader.next(), source)
      conditions.push(() => found() > 0 === (clause === 'if'))
      count = found
      continue
    }
    count = null
    const position = readBlockPosition(reader.next(), source.position)
    const matches = readBlockTest(reader.next())
    conditions.push(() => matches(source.world.terrain.blockAt(position)) === (clause === 'if'))
  } while (!reader.atEnd)

  return () => {
    // Only the last condition speaks; an earlier one that fails ends the command in silence.
    const failed = conditions.findIndex((holds) => !holds())
    const found = count?.()
    const [suffix, values] = found ? ['_count', [found]] : ['', []]
    if (failed === conditions.length - 1) throw failure(`commands.execute.conditional.fail${suffix}`, ...values)
    if (failed < 0) source.answer(translated(`commands.execute.conditional.pass${suffix}`, ...values))
  }
}
