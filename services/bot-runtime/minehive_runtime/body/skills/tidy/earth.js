// What holes are filled with.

const { harvestObstacle } = require('../../hands/tools')
const { Policy, SCAFFOLD } = require('../../motion/policy')
const { RUBBLE } = require('../../world/items/spoil')
const { SOIL } = require('../../world/marks')
const { Daylight } = require('../../world/terrain/daylight')
const { SIDES } = require('../../world/terrain/terrain')
const { fetchDrops } = require('../gather/fetch-drops')
const { approach, mine } = require('../gather/mining')
const { DETOUR_SECONDS, lightly } = require('./walking-lightly')

const RADIUS = 24
const TRIES = 3
/** The blocks of walking that it is worth to take a block from a slope, where it leaves no dent, and dirt over rock. */
const [LEVEL_GROUND, ROCK] = [8, 12]
const SPAN = Array.from({ length: 2 * RADIUS + 1 }, (_, index) => index - RADIUS)

/** @type {(task: Task) => string[]} an item for each block, dirt first */
function spareEarth(task) {
  const earth = Object.entries(task.body.marks.earth).sort(
    ([a], [b]) => Number(b === SCAFFOLD) - Number(a === SCAFFOLD),
  )
  return earth.flatMap(([item, count]) => Array(count).fill(item))
}

/** @type {(task: Task, hole: Point) => Point[]} top blocks of the land, the best first */
function sourcesAround({ bot, terrain }, hole) {
  const daylight = new Daylight(terrain)
  const found = SPAN.flatMap((dx) =>
    SPAN.flatMap((dz) => {
      const [x, z] = [hole.x + dx, hole.z + dz]
      const y = daylight.skyline(x, z) - 1
      const { name } = terrain.at(x, y, z)
      const isSoil = SOIL.test(name)
      if (!(isSoil || RUBBLE[name]) || !terrain.at(x, y - 1, z).floor || !terrain.at(x, y + 1, z).air) return []
      if (Math.hypot(dx, dz) < 2 || (!isSoil && harvestObstacle(bot, name))) return []
      const isSlope = SIDES.some(([east, south]) => terrain.at(x + east, y, z + south).open)
      const cost = Math.hypot(dx, 2 * (y - hole.y), dz) + (isSlope ? 0 : LEVEL_GROUND) + (isSoil ? 0 : ROCK)
      return [{ x, y, z, cost }]
    }),
  )
  return found.sort((a, b) => a.cost - b.cost)
}

/** @type {(task: Task, block: Point) => boolean} */
function mayDig(task, block) {
  const policy = new Policy(task)
  const { x, y, z } = block
  const { marks } = task.body
  const isAllowed = policy.clearingSeconds(task.terrain.atPoint(block), x, y, z) < Infinity
  return isAllowed && marks.rim(block) < y && !marks.at(block) && !policy.buildings.surrounds({ x, y: y + 1, z })
}

/** @type {(task: Task, hole: Point) => Promise<boolean>} takes one block from the land around, for a lid */
async function digEarth(task, hole) {
  let tries = 0
  for (const { x, y, z } of task.body.rules.dig ? sourcesAround(task, hole) : []) {
    const block = { x, y, z }
    if (!mayDig(task, block)) continue
    const trip = await lightly(task, () => approach(task, block, { detourSeconds: DETOUR_SECONDS }))
    const drops = trip === 'arrived' && mayDig(task, block) && (await mine(task, block))
    if (drops) await lightly(task, () => fetchDrops(task, drops))
    if (spareEarth(task).length > 0) return true
    if (++tries === TRIES) break
  }
  return false
}

module.exports = { digEarth, spareEarth }
