// Picking up drops wherever they have landed.

const { Failure } = require('../../core/task')
const { breakBlock } = require('../../hands/digging')
const { towards } = require('../../motion/goals')
const { travel } = require('../../motion/travel')
const { contentOf, inPickupBox } = require('../../world/items/drops')
const { roomFor } = require('../../world/items/inventory')
const { feetIn, lineTo } = require('../../world/terrain/sight')
const { cellOf } = require('../../world/terrain/standing')
const { makeRoom } = require('../store/jettison')

const ATTEMPTS = 6
const DETOUR_SECONDS = 20
const FALL_MS = 1200
/** Longer than the 2 s before a tossed item can be picked up. */
const PICKUP_MS = 2500

/**
 * @param {Terrain} terrain
 * @param {Vec3} item
 * @returns {Vec3[]} the blocks or water that an item rests on; none while it falls
 */
function supportsOf(terrain, item) {
  const corners = [-0.12, 0.12].flatMap((dx) => [-0.12, 0.12].map((dz) => item.offset(dx, -0.05, dz).floor()))
  return corners.filter((cell) => terrain.atPoint(cell).top > 0 || terrain.atPoint(cell).water)
}

/**
 * Breaks the leaves that hold an item up, if that can be done from here.
 * @param {Task} task
 * @param {Vec3} item
 */
async function shakeDown(task, item) {
  const { bot, terrain } = task
  const cell = cellOf(terrain, bot.entity.position)
  const leaf = supportsOf(terrain, item).find((block) => block.y > cell.y && terrain.atPoint(block).foliage)
  const inTheWay = leaf && lineTo(terrain, cell, leaf)
  if (!leaf || !inTheWay) return false
  for (const block of [...inTheWay, leaf]) await breakBlock(task, block)
  return true
}

/**
 * @param {Task} task
 * @param {Entity} drop
 */
async function fetchDrop(task, drop) {
  const { bot, terrain } = task
  const isGone = () => !drop.isValid
  const isInReach = () => inPickupBox(bot.entity.position, drop.position, -0.05)
  // Where the drop is seen may be a little off, so a bot that waits in vain goes closer.
  let margin = -0.4
  for (let attempt = 0; attempt < ATTEMPTS && !isGone(); attempt++) {
    await task.until(() => isGone() || supportsOf(terrain, drop.position).length > 0, FALL_MS)
    if (isGone() || task.body.awareness.litter.isSomebodys(drop)) return
    if (isInReach()) {
      const name = contentOf(drop)?.name
      if (name) await makeRoom(task, { [name]: 1 })
      if (name && roomFor(bot, name) === 0) throw new Failure('inventory_full', `There is no room for ${name}.`)
      // Something else that lies here may take the room first.
      const hasChanged = () => isGone() || !isInReach() || (name && roomFor(bot, name) === 0)
      if (await task.until(hasChanged, PICKUP_MS)) continue
      margin = -0.85
    }
    if (await shakeDown(task, drop.position)) continue
    const place = drop.position.clone()
    const goal = towards(place, 1, (cell) => {
      const { x, y, z } = feetIn(cell)
      return (
        place.y - y > -0.5 &&
        place.y - y < 2.1 &&
        Math.max(Math.abs(place.x - x), Math.abs(place.z - z)) < 1.425 + margin
      )
    })
    const shouldStop = () => isGone() || drop.position.distanceTo(place) > 1
    const trip = await travel(task, goal, { detourSeconds: DETOUR_SECONDS, shouldStop })
    if (trip === 'no_path' || trip === 'stuck') return
  }
}

/**
 * Goes after each drop, nearest first, until it is gone or proves out of reach. Other people's things are left alone.
 * @param {Task} task
 * @param {Entity[]} drops
 */
async function fetchDrops(task, drops) {
  /** @param {Entity} drop */
  const distance = (drop) => drop.position.distanceTo(task.bot.entity.position)
  const left = [...drops]
  while (left.length > 0) {
    left.sort((a, b) => distance(a) - distance(b))
    await task.stopwatch.time('collecting', () => fetchDrop(task, left.splice(0, 1)[0]))
  }
}

module.exports = { fetchDrops }
