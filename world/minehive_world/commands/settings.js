// The commands that read and change the state of the whole world.

const { DIFFICULTIES } = require('../game')
const { translated } = require('../protocol/text')
const { DAY_TICKS } = require('../sky')
const { failure } = require('./reader')

/** @type {Record<string, number>} */
const NAMED_TIMES = { day: 1000, noon: 6000, night: 13_000, midnight: 18_000 }
const TICKS_PER_UNIT = new Map([
  ['', 1],
  ['t', 1],
  ['s', 20],
  ['d', DAY_TICKS],
])

/** @type {(reader: Reader, least: number) => number} */
function readTicks(reader, least) {
  const amount = reader.number('double')
  const unit = TICKS_PER_UNIT.get(reader.match(/\w*/y))
  if (!unit) throw reader.errorAt(reader.cursor, 'argument.time.invalid_unit')
  const ticks = Math.min(2 ** 31 - 1, Math.round(amount * unit))
  if (ticks < least) throw reader.errorAt(reader.cursor, 'argument.time.tick_count_too_low', least, ticks)
  return ticks
}

/** @type {Command} */
function time(reader, { world: { overworld: world }, answer, report }) {
  const { sky } = world
  const verb = reader.next().literal('add', 'query', 'set')
  if (verb === 'query') {
    const measure = reader.next().literal('day', 'daytime', 'gametime')
    const measures = { day: Math.floor(sky.time / DAY_TICKS), daytime: sky.time % DAY_TICKS, gametime: world.age }
    return () => answer(translated('commands.time.query', measures[measure]))
  }
  reader.next()
  const ticks = (verb === 'set' && NAMED_TIMES[reader.match(/day|noon|night|midnight/y)]) || readTicks(reader, 0)
  return () => {
    sky.time = verb === 'set' ? ticks : sky.time + ticks
    world.emit('time')
    report(translated('commands.time.set', verb === 'set' ? ticks : sky.time % DAY_TICKS))
  }
}

/** @type {Command} */
function weather(reader, { world, report }) {
  const kind = reader.next().literal('clear', 'rain', 'thunder')
  const ticks = reader.optional(() => readTicks(reader, 1))
  return () => {
    world.overworld.sky.setWeather(kind, ticks)
    report(translated(`commands.weather.set.${kind}`))
  }
}

/** @type {Command} */
function gamerule(reader, { world, answer, report }) {
  /** @type {Record<string, boolean | number>} */
  const rules = world.gameRules
  const name = reader.next().literal(...Object.keys(rules))
  const value = reader.optional(() => (typeof rules[name] === 'number' ? reader.number('int') : reader.boolean()))
  return () => {
    if (value === undefined) return answer(translated('commands.gamerule.query', name, String(rules[name])))
    rules[name] = value
    report(translated('commands.gamerule.set', name, String(value)))
  }
}

/** @type {Command} */
function difficulty(reader, { world, answer, report }) {
  const wanted = reader.optional(() => reader.literal(...DIFFICULTIES))
  const label = translated(`options.difficulty.${wanted ?? world.difficulty}`)
  return () => {
    if (!wanted) return answer(translated('commands.difficulty.query', label))
    if (wanted === world.difficulty) throw failure('commands.difficulty.failure', wanted)
    world.difficulty = wanted
    world.broadcast('difficulty', { difficulty: wanted, difficultyLocked: false })
    report(translated('commands.difficulty.success', label))
  }
}

/** @type {Command} */
function tick(reader, { world, answer }) {
  reader.next().literal('query')
  return () => {
    const times = world.overworld.tickTimes.toSorted((a, b) => a - b)
    const mean = times.reduce((sum, ms) => sum + ms, 0) / (times.length || 1)
    const percentiles = [0.5, 0.95, 0.99].map((share) => (times[Math.floor(times.length * share)] ?? 0).toFixed(1))
    answer(translated(`commands.tick.status.${mean > 50 ? 'lagging' : 'running'}`))
    answer(translated('commands.tick.query.rate.running', '20.0', mean.toFixed(1), '50.0'))
    answer(translated('commands.tick.query.percentiles', ...percentiles, times.length))
  }
}

module.exports = { time, weather, gamerule, difficulty, tick }
