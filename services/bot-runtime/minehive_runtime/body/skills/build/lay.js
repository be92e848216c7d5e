const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { beside } = require('../../hands/set-block')
const { towards, within } = require('../../motion/goals')
const { SCAFFOLD } = require('../../motion/policy')
const { settle, travel } = require('../../motion/travel')
const { countItems, surplus } = require('../../world/items/inventory')
const { keyOf } = require('../../world/terrain/terrain')
const { isDone } = require('./cells')
const { glean } = require('./gleaning')
const { Round } = require('./round')
const { borrow, clearUp, strike } = require('./scaffolding')
const { Site } = require('./site')
const { SitePolicy } = require('./site-policy')
const { pathToBest } = require('./site-travel')

/** From further off, a bot gets there as it does anywhere, digging if need be. */
const NEAR = 6
/** A place with fewer cells to walk on is a pit or a ledge. */
const ROOM_CELLS = 16
const DETOUR_SECONDS = 60

/**
 * @param {Task} task
 * @param {Site} site
 */
async function approach(task, site) {
  /** @param {Point} cell */
  const isNear = (cell) => site.distanceTo(cell) <= NEAR && (cell.y >= site.low.y - 1 || isInTheOpen(task, cell))
  const here = task.bot.entity.position.floored()
  if (isNear(here) || site.scaffolds.size > 0 || (site.holes.length > 0 && site.distanceTo(here) <= 3 * NEAR)) return
  if ((await travel(task, towards(site.nearestTo(here), NEAR, isNear))) !== 'arrived') {
    throw new Failure('no_path', `There is no way to the site at ${spot(site.low)}.`)
  }
}

/**
 * The moves of a site do not lead out of a pit beside it, or across a ditch. Those of any other trip do.
 * @param {Task} task
 * @param {Site} site
 */
async function reachEdge(task, site) {
  const here = await settle(task)
  if (site.distanceTo(here) === 0 || site.scaffolds.has(keyOf(beside(here, 'down')))) return
  /** @param {Point} cell */
  const isAtEdge = (cell) => site.distanceTo(cell) <= 1 && task.terrain.hasRoom(cell, ROOM_CELLS)
  if (await pathToBest(new SitePolicy(task, site, Infinity), here, { worth: (cell) => Number(isAtEdge(cell)) })) return
  await travel(task, towards(site.nearestTo(here), 1, isAtEdge), { detourSeconds: DETOUR_SECONDS })
}

/**
 * @param {Task} task
 * @param {Point} cell
 */
function isInTheOpen({ terrain }, { x, y, z }) {
  return Array.from({ length: 32 }, (_, up) => terrain.at(x, y + up, z)).every((state) => !state.ground)
}

/**
 * On a site a bot digs nothing on its way, and spends dirt only on scaffolds that it keeps track of.
 * @template T
 * @param {Task} task
 * @param {() => Promise<T>} work
 */
async function carefully(task, work) {
  const { mayDig, keep } = task
  Object.assign(task, { mayDig: false, keep: new Set([SCAFFOLD]) })
  try {
    return await work()
  } finally {
    Object.assign(task, { mayDig, keep })
  }
}

/** @type {Skill<'lay'>} */
async function lay(task, args) {
  const { cells, site: outline, level = -Infinity, scaffolding, leaves, holes, scaffolds, is_land_work } = args
  const { bot, body } = task
  const { memory } = body
  const site = Site.visit(body, outline)
  const round = new Round(task, site, level)
  const left = () => cells.filter((cell) => !isDone(task, cell)).length
  let [lacksDirt, hasLeft] = [false, false]
  const carried = countItems(bot)
  task.report(() => ({
    gained: is_land_work ? surplus(countItems(bot), carried) : {},
    laid: cells.length - left(),
    left: left(),
    lacks_dirt: lacksDirt,
    full: round.full,
    holes: site.holes,
    scaffolds: site.standingScaffolds(task.terrain),
  }))
  /** @type {(old: unknown, block: {position: Vec3}) => void} */
  const onChange = (_, { position }) => {
    if (site.distanceTo(position) <= 1) round.noteChange()
  }
  if (is_land_work) {
    for (const { marks, locator } of [body, ...body.siblings]) {
      if (locator.world === body.locator.world)
        marks.forgetWhere((mark) => mark.kind !== 'station' && site.distanceTo(mark) === 0)
    }
  }
  memory.climbDown = null
  bot.on('blockUpdate', onChange)
  try {
    await approach(task, site)
    await reachEdge(task, site)
    if (holes.length > 0) {
      site.holes = holes
      task.keep.add(SCAFFOLD)
      await travel(task, within(beside(holes[0], 'up'), NEAR), { detourSeconds: DETOUR_SECONDS })
    }
    for (const cell of scaffolds) site.scaffolds.set(keyOf(cell), cell)
    await carefully(task, async () => {
      lacksDirt = (await borrow(task, site, scaffolding)) < scaffolding / 2
      round.noteChange()
      await round.lay(cells)
      if (is_land_work) await glean(task, site, cells, leaves)
      if (leaves && !(await clearUp(task, site, args.returns))) {
        throw new Failure('no_path', `${body.name} finds no way off the site at ${spot(bot.entity.position)}.`)
      }
      hasLeft = leaves
      if (leaves) return
      await round.stepAside()
      await strike(task, site, (cell) => site.covers(cell))
      await round.stepAside()
    })
  } finally {
    bot.off('blockUpdate', onChange)
    site.visitedAt = performance.now()
    const isOnSite = site.distanceTo(bot.entity.position.floored()) === 0
    if (!hasLeft && (!leaves || site.scaffolds.size + site.holes.length > 0 || isOnSite))
      memory.climbDown = (next) => climbDown(next, site)
  }
  if (left() > 0) return `Did ${cells.length - left()} of ${cells.length} cells. ${round.mishap}`
  return cells.length > 0 ? `Did all ${cells.length} cells.` : `Stands clear of the site at ${spot(site.low)}.`
}

/**
 * For a bot whose goal ended while it was on the building: it comes down before it next walks anywhere.
 * @param {Task} task
 * @param {Site} site
 */
async function climbDown(task, site) {
  if (!task.mayDig) return
  task.body.memory.climbDown = null
  if (site.distanceTo(task.bot.entity.position) <= NEAR) await carefully(task, () => clearUp(task, site))
}

module.exports = { skills: { lay } }
