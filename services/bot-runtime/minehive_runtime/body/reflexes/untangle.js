// Getting out of cobwebs, berry bushes and powder snow. No planned path leads through them.

const { Failure } = require('../core/task')
const { spot } = require('../core/words')
const { breakBlock } = require('../hands/digging')
const { Policy } = require('../motion/policy')
const { steer } = require('../motion/steering')
const { TRAPS, trapsAround } = require('../senses/hazards')
const { feetIn } = require('../world/terrain/sight')
const { SIDES, keyOf } = require('../world/terrain/terrain')

const MOST_STEPS = 8
/** A block of cobweb takes 40 ticks to cross, and 250 to sink through. */
const TICKS_PER_STEP = 300
const LANDING_MS = 1500

/** @param {State} state */
const isPassable = ({ open, water, name }) => open || water || name in TRAPS

/**
 * Where a body that enters a column at this level comes to rest, if it fits and the fall does little harm.
 * @type {(policy: Policy, cell: Point) => Point | undefined}
 */
function restIn({ terrain, maxDrop }, { x, y, z }) {
  if (!isPassable(terrain.at(x, y + 1, z))) return undefined
  for (let feet = y; y - feet <= maxDrop && isPassable(terrain.at(x, feet, z)); feet--) {
    if (terrain.at(x, feet - 1, z).floor || terrain.at(x, feet, z).water) return { x, y: feet, z }
  }
  return undefined
}

/**
 * The shortest way to a free cell that takes no jump, since nobody can jump out of a cobweb.
 * @param {Policy} policy
 * @param {Point} feet
 * @returns {Point[] | undefined}
 */
function wayOut(policy, feet) {
  const { terrain } = policy
  const start = restIn(policy, feet) ?? feet
  const ways = new Map([[keyOf(start), [start]]])
  for (const way of ways.values()) {
    const { x, y, z } = way[way.length - 1]
    const isHeld = [y, y + 1].some((level) => terrain.at(x, level, z).name in TRAPS)
    if (!isHeld && restIn(policy, { x, y, z })) return way
    for (const [dx, dz] of way.length > MOST_STEPS ? [] : SIDES) {
      const next = restIn(policy, { x: x + dx, y, z: z + dz })
      if (!next || ways.has(keyOf(next))) continue
      if (policy.shuns(x, y, z) || !policy.shuns(next.x, next.y, next.z)) ways.set(keyOf(next), [...way, next])
    }
  }
  return undefined
}

/** @type {(task: Task, way: Point[]) => Promise<void>} */
async function wade(task, way) {
  const { bot } = task
  for (const cell of way.length > 1 ? way.slice(1) : way) {
    let ticks = 0
    const isThere = await task.eachTick(() => {
      steer(bot, cell, true)
      if (feetIn(cell).xzDistanceTo(bot.entity.position) < 0.19 && bot.entity.position.y < cell.y + 1) return true
      return ++ticks > TICKS_PER_STEP ? false : undefined
    })
    if (!isThere) return
  }
}

/**
 * Wades out, which harms nothing. Where that cannot be done, it breaks what holds the bot.
 * @param {Task} task
 */
async function untangle(task) {
  const { bot, terrain } = task
  const feet = () => bot.entity.position.offset(0, 0.2, 0).floor()
  await task.until(() => bot.entity.onGround, LANDING_MS)
  const way = wayOut(new Policy(task), feet())
  if (way) await wade(task, way)
  for (let [block] = trapsAround(bot, terrain); block; [block] = trapsAround(bot, terrain)) {
    const { name } = terrain.atPoint(block)
    const policy = new Policy(task)
    const reason = restIn(policy, feet())
      ? (policy.rules.againstBreaking(name, block) ?? policy.buildings.whySpared(block))
      : 'holds the bot above a drop'
    if (reason || !(await breakBlock(task, block))) {
      throw new Failure('no_path', `Caught in the ${name} at ${spot(block)}, which ${reason ?? 'did not break'}.`)
    }
  }
}

module.exports = { untangle }
