const { DIMENSIONS, counterpart } = require('../dimensions')
const { translated } = require('../protocol/text')
const { readBlockPosition, readBlockTest } = require('./arguments')
const { failure } = require('./reader')
const { readEntityCount } = require('./selectors')

/** @type {(reader: Reader, source: import('./index').Source) => import('./index').Source} */
function readOtherDimension(reader, source) {
  const name = reader.match(/[^ ]*/y).replace(/^minecraft:/, '')
  const dimension = Object.values(DIMENSIONS).find((one) => one.name === name)
  if (!dimension) throw failure('argument.dimension.invalid', name.includes(':') ? name : `minecraft:${name}`)
  const position = counterpart(source.position, source.world.dimension, dimension)
  return { ...source, world: source.world.enter(dimension), position }
}

/**
 * `execute` with any number of `in DIMENSION` and `(if|unless) (block POSITION BLOCK|entity TARGETS)`, and then perhaps
 * `run COMMAND`.
 * @param {Command} readCommand
 * @returns {Command}
 */
module.exports = (readCommand) => (reader, caller) => {
  let source = caller
  /** @type {(() => boolean)[]} */
  const conditions = []
  /** @type {(() => number) | null} set while the last condition is about entities */
  let count = null
  do {
    const clause = reader.next().literal('if', 'unless', 'in', 'run')
    if (clause === 'in') {
      source = readOtherDimension(reader.next(), source)
      // A line cannot end here.
      if (reader.atEnd) reader.next()
      continue
    }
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
    const { terrain } = source.world
    conditions.push(() => matches(terrain.blockAt(position)) === (clause === 'if'))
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
