// The hole in which a bot spends the night: one block wide and three deep, under a lid that is level with the land.

const { creaturesWithin, distanceTo } = require('./creatures')
const { isFoe } = require('./foes')
const { SIDES } = require('./terrain/terrain')

const DEPTH = 3
/** Nothing further off than this can be in a burrow with the bot. */
const INTRUDER_BLOCKS = 2
const EARSHOT = 24

/** @type {(state: State) => boolean} whether nothing gets through it, nor looks through */
const isWall = ({ opaque, name }) => opaque || name === 'mud'

/** @type {(terrain: Terrain, lid: Point) => boolean} whether the two cells under a lid have walls and a floor */
function isWalled(terrain, { x, y, z }) {
  const hasWalls = SIDES.every(([dx, dz]) => [1, 2].every((down) => isWall(terrain.at(x + dx, y - down, z + dz))))
  return hasWalls && isWall(terrain.at(x, y - DEPTH, z))
}

class Burrow {
  /** Until then it is only a place that the bot is walking to. */
  isBegun = false
  /** The items that go back in, from the top down.
   * @type {(string | undefined)[]} */
  spoil = []

  /**
   * @param {Vec3} lid
   * @param {Vec3} origin where the bot set out from
   */
  constructor(lid, origin) {
    this.lid = lid
    this.origin = origin
  }

  /** @param {Vec3} feet */
  holds({ x, y, z }) {
    const { lid } = this
    const isInColumn = Math.abs(x - lid.x - 0.5) < 0.8 && Math.abs(z - lid.z - 0.5) < 0.8
    return this.isBegun && isInColumn && y > lid.y - DEPTH + 0.5 && y < lid.y + 1.5
  }
}

/**
 * A bot that logs in under a lid has no memory of digging in, and goes by the shape.
 * @type {(terrain: Terrain, feet: Vec3) => Burrow | null}
 */
function recognise(terrain, feet) {
  const lid = feet.offset(0, DEPTH - 0.5, 0).floor()
  const [top, ...air] = [0, 1, 2, -1, -2].map((up) => terrain.atPoint(lid.offset(0, up, 0)))
  const isLid = isWall(top) && (top.ground || /^cobble/.test(top.name))
  if (!isLid || !air.every(({ open }) => open) || !isWalled(terrain, lid)) return null
  return Object.assign(new Burrow(lid, lid.offset(0, 1, 0)), { isBegun: true })
}

/** @type {(body: BotBody) => Burrow | null} the one that the bot is in, shut or not */
function burrowAround({ bot, memory, terrain }) {
  const feet = bot.entity.position
  if (memory.burrow === undefined && terrain.atPoint(feet).template) memory.burrow = recognise(terrain, feet)
  if (memory.burrow?.isBegun && !memory.burrow.holds(feet)) memory.burrow = null
  return memory.burrow?.isBegun ? memory.burrow : null
}

/** @type {(bot: Bot, burrow: Burrow) => number | null} how far off the nearest monster on the land above is */
function lurkerDistance(bot, { lid }) {
  const lurker = creaturesWithin(bot, EARSHOT).find((other) => other.position.y > lid.y - DEPTH && isFoe(bot, other))
  return lurker ? Math.round(distanceTo(bot, lurker)) : null
}

exports.Burrow = Burrow
exports.DEPTH = DEPTH
exports.INTRUDER_BLOCKS = INTRUDER_BLOCKS
exports.burrowAround = burrowAround
exports.isWall = isWall
exports.isWalled = isWalled
exports.lurkerDistance = lurkerDistance
