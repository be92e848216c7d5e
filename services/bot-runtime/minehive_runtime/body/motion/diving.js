// Being under water on purpose: keeping a depth, and going on only while the air will last.

const { FULL_AIR, SPARE_AIR, airOf, airToLeave, isSubmerged, isUnderWater } = require('../world/breath')
const { cellOf } = require('../world/terrain/standing')

/** What the sneak key adds to a swimmer's fall in each tick. prismarine-physics leaves it out. */
const SINKING = 0.04
/** How many ticks' worth of its velocity a swimmer drifts on. */
const DRIFT = 3
/** A body has 0.2 to spare in a passage, so it swims this far above the floor of its cell. */
const [LOWEST, HIGHEST] = [0.02, 0.18]
const BREATHING_MS = 5000
const SINKING_MS = 1500

/**
 * Rises or sinks towards a height for one tick. It overrules the treading of water, which has had its turn by then.
 * @type {(bot: Bot, y: number) => void}
 */
function keepDepth(bot, y) {
  const { position, velocity, onGround } = bot.entity
  const height = position.y + velocity.y * DRIFT - y
  bot.setControlState('jump', height < LOWEST && !(onGround && position.y >= y))
  Object.assign(bot, { jumpQueued: false })
  if (height > HIGHEST && !onGround) velocity.y -= SINKING
}

/** @param {Stride} stride */
const startsDive = ({ air, airUsed }) => air < FULL_AIR && air + airUsed === FULL_AIR

/** @type {(task: Task, cell: Point) => Promise<unknown>} fills the lungs, if that can be done where the bot is */
function takeBreath(task, cell) {
  return task.until(() => isUnderWater(task.terrain, cell) || airOf(task.bot) >= FULL_AIR, BREATHING_MS)
}

/**
 * Whether so much air lasts from the start of a path to the next breath.
 * @type {(terrain: Terrain, air: number, path: Stride[]) => boolean}
 */
function airLasts(terrain, air, path) {
  for (const stride of path) {
    air -= stride.airUsed
    if (!isUnderWater(terrain, stride)) return air >= SPARE_AIR / 2
  }
  return air - airToLeave(terrain, path[path.length - 1]) >= SPARE_AIR / 2
}

/**
 * Does work for which the air has been counted, so that the reflex to come up waits until that runs short.
 * @template T
 * @param {Task} task
 * @param {() => Promise<T>} work
 */
async function onOneBreath(task, work) {
  const memory = task.body.memory
  memory.dives++
  try {
    return await work()
  } finally {
    memory.dives--
  }
}

/**
 * Keeps a bot that is under water on the bed while it digs, which is five times as quick as afloat.
 * @template T
 * @param {Task} task
 * @param {() => Promise<T>} dig
 * @param {Point} cell where it is meant to stand
 */
async function onTheBed(task, dig, cell = cellOf(task.terrain, task.bot.entity.position)) {
  const { bot, terrain } = task
  if (!isUnderWater(terrain, cell) || !terrain.at(cell.x, cell.y - 1, cell.z).floor) return dig()
  const sink = () => keepDepth(bot, cell.y - 1)
  bot.on('physicsTick', sink)
  sink()
  try {
    await task.until(() => bot.entity.onGround, SINKING_MS)
    return await onOneBreath(task, dig)
  } finally {
    bot.off('physicsTick', sink)
  }
}

/** @param {BotBody} body whether it is under water, other than on a dive that goes as planned */
function wantsAir(body) {
  const { bot, terrain } = body
  return isSubmerged(bot, terrain) && (body.memory.dives === 0 || airOf(bot) < SPARE_AIR / 2)
}

module.exports = { airLasts, keepDepth, onOneBreath, onTheBed, startsDive, takeBreath, wantsAir }
