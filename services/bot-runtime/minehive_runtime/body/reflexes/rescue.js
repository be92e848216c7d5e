// Getting out of lava, fire, sand and water.

const { Failure } = require('../core/task')
const { breakBlock } = require('../hands/digging')
const { hold } = require('../hands/holding')
const { towards } = require('../motion/goals')
const { Policy } = require('../motion/policy')
const { steer } = require('../motion/steering')
const { settle, swimToAir, travel } = require('../motion/travel')
const { TRAPS, hazardOf, isBurning, isUnderFallingBlock } = require('../senses/hazards')
const { airOf, depthAt, isSubmerged } = require('../world/breath')
const { countItems } = require('../world/items/inventory')
const { findNearest } = require('../world/terrain/scan')
const { EYE_HEIGHT, feetIn } = require('../world/terrain/sight')
const { keyOf } = require('../world/terrain/terrain')
const { untangle } = require('./untangle')

const REFUGE_RADIUS = 6
const REFUGES_TRIED = 4
const TICKS_PER_BLOCK = 30
const WATER_RADIUS = 20
const ANSWER_MS = 1000
const PATIENCE_MS = 400
const RISE_MS = 500
const DEEP_BREATH = 270

/**
 * The nearest harmless cell to which a straight line meets no wall. No planned path leads through lava or fire.
 * @param {Task} task
 * @param {Set<number>} tried
 */
function findRefuge({ bot, terrain }, tried) {
  const feet = bot.entity.position
  /** @type {Vec3[]} */
  const cells = []
  for (let dx = -REFUGE_RADIUS; dx <= REFUGE_RADIUS; dx++) {
    for (let dz = -REFUGE_RADIUS; dz <= REFUGE_RADIUS; dz++) {
      for (let dy = -1; dy <= 2; dy++) {
        const cell = feet.offset(dx, dy, dz).floor()
        if (terrain.canStand(cell.x, cell.y, cell.z) || terrain.atPoint(cell).water) cells.push(cell)
      }
    }
  }
  /** @param {Vec3} cell */
  const isOpenTo = (cell) =>
    [0.25, 0.5, 0.75].every((part) => {
      const point = feetIn(cell).minus(feet).scale(part).add(feet)
      const state = terrain.atPoint({ ...point, y: Math.max(feet.y, cell.y) + 1.2 })
      return state.top === 0 || ((state.falls || state.opaque) && point.floored().xzDistanceTo(feet.floored()) === 0)
    })
  // Nobody can jump with their head in a block that stays.
  const head = terrain.atPoint(feet.offset(0, EYE_HEIGHT, 0))
  return cells
    .filter((cell) => !head.opaque || head.falls || cell.y < feet.y + 0.5)
    .sort((a, b) => feetIn(a).distanceTo(feet) - feetIn(b).distanceTo(feet))
    .find((cell) => !tried.has(keyOf(cell)) && !isUnderFallingBlock(bot, feetIn(cell)) && isOpenTo(cell))
}

/** @type {Skill<'escape'>} */
async function escapeHazard(task) {
  const { bot, terrain } = task
  /** @type {Set<number>} */
  const tried = new Set()
  // A block that has just been put there may be about to go again, as when a command fills a room and hollows it out.
  const isWalledIn = () => {
    const { opaque, falls } = terrain.atPoint(bot.entity.position.offset(0, EYE_HEIGHT, 0))
    return opaque && !falls && hazardOf(bot, terrain) === 'buried'
  }
  await task.until(() => !isWalledIn(), PATIENCE_MS)
  for (let hazard = hazardOf(bot, terrain); hazard; hazard = hazardOf(bot, terrain)) {
    if (Object.values(TRAPS).some((trap) => trap === hazard)) {
      await untangle(task)
      continue
    }
    const refuge = tried.size < REFUGES_TRIED ? findRefuge(task, tried) : undefined
    if (!refuge) {
      const head = bot.entity.position.offset(0, EYE_HEIGHT, 0).floor()
      // What fell on the bot is no part of the room that it fell into.
      const mayDig = terrain.atPoint(head).falls || !new Policy(task).buildings.includes(head)
      if (hazard === 'buried' && mayDig && (await breakBlock(task, head))) continue
      throw new Failure('no_path', `Found no way out of danger (${hazard}).`)
    }
    tried.add(keyOf(refuge))
    const gap = () => feetIn(refuge).xzDistanceTo(bot.entity.position)
    let ticks = Math.ceil(gap()) * (hazard === 'lava' ? TICKS_PER_BLOCK : TICKS_PER_BLOCK / 2)
    await task.eachTick(() => {
      steer(bot, refuge, true)
      bot.setControlState('jump', hazardOf(bot, terrain) === 'lava' || refuge.y > bot.entity.position.y + 0.1)
      return gap() < 0.2 || --ticks < 0 ? true : undefined
    })
  }
  return 'Got out of danger.'
}

/**
 * Empties or fills a bucket at the bot's feet.
 * @param {Task} task
 * @param {string} bucket
 */
async function useBucket(task, bucket) {
  const { bot } = task
  await hold(task, bucket)
  bot.look(bot.entity.yaw, -Math.PI / 2, true)
  await task.tick()
  bot.activateItem()
  return task.until(() => bot.heldItem?.name !== bucket, ANSWER_MS)
}

/** @type {Skill<'extinguish'>} */
async function extinguish(task) {
  const { bot, terrain } = task
  const isOut = () => !isBurning(bot)
  // The water would wash torches, crops and redstone away.
  const isIndoors = new Policy(task).buildings.surrounds(bot.entity.position.offset(0, 0.5, 0).floor())
  if (countItems(bot).water_bucket && !isIndoors && bot.game.dimension !== 'the_nether') {
    await settle(task)
    if (await useBucket(task, 'water_bucket')) {
      await task.until(isOut, ANSWER_MS)
      await useBucket(task, 'bucket')
    }
  } else {
    const [water] = await findNearest(task, { wants: ({ name }) => name === 'water', radius: WATER_RADIUS, limit: 1 })
    if (!water) throw new Failure('none_nearby', `There is no water within ${WATER_RADIUS} blocks.`)
    const goal = towards(water, 0, (cell) => terrain.atPoint(cell).water)
    await travel(task, goal, { detourSeconds: 5, shouldStop: isOut })
  }
  if (!(await task.until(isOut, ANSWER_MS))) throw task.failure('burning', 'The flames did not go out.')
  return 'Put the flames out.'
}

/** @type {Skill<'breathe'>} */
async function breathe(task) {
  const { bot, body, terrain } = task
  body.treading = true
  while (isSubmerged(bot, terrain)) {
    const depth = bot.entity.position.y
    if (depthAt(terrain, bot.entity.position.offset(0, EYE_HEIGHT, 0).floor()) < Infinity) {
      await task.until(() => !isSubmerged(bot, terrain), RISE_MS)
      if (!isSubmerged(bot, terrain) || bot.entity.position.y > depth + 0.05) continue
    }
    if (!(await swimToAir(task))) throw new Failure('no_path', 'Found no way to air.')
  }
  await task.until(() => airOf(bot) >= DEEP_BREATH, 5 * ANSWER_MS)
  return 'Came up for air.'
}

module.exports = { skills: { breathe, escape: escapeHazard, extinguish } }
