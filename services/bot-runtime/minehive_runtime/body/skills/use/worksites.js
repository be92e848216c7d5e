// Getting to a block that an item is to be used on, such as a lake's edge or a bee nest.

const { Failure } = require('../../core/task')
const { shareTime } = require('../../core/time-slices')
const { spot } = require('../../core/words')
const { towards } = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { bringIntoView, travel } = require('../../motion/travel')
const { blockTarget } = require('../../world/claims/claims')
const { scan } = require('../../world/terrain/scan')
const { feetIn } = require('../../world/terrain/sight')
const { keyOf } = require('../../world/terrain/terrain')

/** Around a place that was sighted, and around the bot if none was. */
const RADIUS = { near: 20, bot: 64 }
const MOST_TRIPS = 4
/** Longer than another bot takes over one block. */
const PATIENCE_MS = 30_000
const ACROSS = [0, -1, 1, -2, 2]
/** From a block to the feet of a bot that works at it. */
const HEIGHTS = [1, 2, 0, -1, -2, -3, -4, -5]

/**
 * @typedef {object} Worksite
 * @property {string[]} names of its blocks
 * @property {(terrain: Terrain, block: Point) => boolean} isReady a quick look
 * @property {(policy: Policy, block: Point) => string | null} against why it is left alone, as words that follow "it"
 * @property {(cell: Point, block: Point) => boolean} suits whether it can be worked from that cell
 * @property {number} [apart] how many blocks another bot's work must be away
 * @property {(block: Point) => number} [detour] blocks of walking that it is worth to find a better one
 */

/** @type {(terrain: Terrain, site: Worksite, cell: Point, block: Point) => boolean} */
const isStand = (terrain, site, cell, block) =>
  Math.max(Math.abs(cell.x - block.x), Math.abs(cell.z - block.z)) <= 2 &&
  terrain.canStand(cell.x, cell.y, cell.z) &&
  site.suits(cell, block)

/** @type {(terrain: Terrain, site: Worksite, block: Point) => boolean} */
const hasStand = (terrain, site, block) =>
  HEIGHTS.some((dy) =>
    ACROSS.some((dx) =>
      ACROSS.some((dz) => isStand(terrain, site, { x: block.x + dx, y: block.y + dy, z: block.z + dz }, block)),
    ),
  )

/**
 * @param {Task} task
 * @param {Worksite} site
 * @param {Point | undefined} near
 * @returns {Promise<Point[]>} the most promising first
 */
async function readyBlocks(task, { names, isReady, detour = () => 0 }, near) {
  const { position } = task.bot.entity
  /** @type {{block: Point, cost: number}[]} */
  const found = []
  /** @type {Parameters<typeof scan>[4]} */
  const visit = (_state, x, y, z) => {
    const block = { x, y, z }
    if (!isReady(task.terrain, block)) return
    found.push({ block, cost: feetIn(block).distanceTo(position) + 2 * Math.abs(y - position.y) + detour(block) })
  }
  const origin = near ? feetIn(near).floor() : position.floored()
  await scan(task, origin, near ? RADIUS.near : RADIUS.bot, ({ name }) => names.includes(name), visit)
  return found.sort((a, b) => a.cost - b.cost).map(({ block }) => block)
}

/**
 * Claims the best block that is free, after a wait if others are at work on all of them.
 * @type {(task: Task, site: Worksite, near: Point | undefined) => Promise<Point>}
 */
async function claimBlock(task, site, near) {
  const { body, terrain } = task
  const { names, apart = 1 } = site
  const policy = new Policy(task)
  let [rival, refusal] = [/** @type {typeof body.claims.target | undefined} */ (undefined), '']
  for (const block of await readyBlocks(task, site, near)) {
    await shareTime(task)
    if (task.refused.has(keyOf(block)) || !hasStand(terrain, site, block)) continue
    const { name } = terrain.atPoint(block)
    const reason = site.against(policy, block)
    if (reason) refusal ||= `Found none that may be used: the ${name} at ${spot(block)} ${reason}.`
    if (reason) continue
    const other = body.claims.others.find(({ target: { low } }) => low && feetIn(low).distanceTo(feetIn(block)) < apart)
    rival ??= other?.target
    if (other) continue
    body.claims.set(blockTarget(name, block))
    return block
  }
  if (rival) {
    await body.claims.outwait(task, rival, PATIENCE_MS)
    return claimBlock(task, site, near)
  }
  if (refusal) throw new Failure('not_allowed', refusal)
  if (near) throw new Failure('gone', `There is no ${names[0]} to be had near ${spot(near)}.`)
  throw new Failure('none_nearby', `There is no ${names[0]} to be had within ${RADIUS.bot} blocks.`)
}

/**
 * Walks to dry ground from which such a block can be worked.
 * @type {(task: Task, site: Worksite, near?: Point) => Promise<Point>}
 */
async function reachWorksite(task, site, near) {
  const { body, terrain } = task
  if (near) await bringIntoView(task, near)
  for (let missed = 0; missed < MOST_TRIPS; ) {
    const block = await claimBlock(task, site, near)
    const goal = towards(feetIn(block), 2, (cell) => isStand(terrain, site, cell, block))
    if ((await travel(task, goal)) !== 'arrived') {
      missed++
      for (const dx of ACROSS)
        for (const dz of ACROSS) task.refused.add(keyOf({ ...block, x: block.x + dx, z: block.z + dz }))
      continue
    }
    const isThere = site.names.includes(terrain.atPoint(block).name) && site.isReady(terrain, block)
    if (isThere && !site.against(new Policy(task), block) && (await body.claims.confirm(task, block))) return block
  }
  throw new Failure('no_path', `There is no way to the ${site.names[0]} ${near ? `near ${spot(near)}` : 'nearby'}.`)
}

module.exports = { reachWorksite }
