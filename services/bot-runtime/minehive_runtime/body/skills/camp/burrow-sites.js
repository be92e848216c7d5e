// Where a bot may dig in, and getting there.

const { Vec3 } = require('vec3')
const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { holdOf } = require('../../hands/set-block')
const { findPath } = require('../../motion/find-path')
const { nearest, within } = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { settle, travel } = require('../../motion/travel')
const { Burrow, DEPTH, isWalled } = require('../../world/burrow')
const { otherPlayers } = require('../../world/players')
const { Wilds } = require('../../world/structures/wilds')
const { Daylight } = require('../../world/terrain/daylight')
const { feetIn } = require('../../world/terrain/sight')
const { lightly } = require('../tidy/walking-lightly')
const { LIDS, SANDS, lidAmong, spoilOf } = require('./earth')

const [NEAR_SECONDS, FAR_SECONDS] = [12, 60]
/** Nearer than this, two burrows would share a wall, and one bot would pick up the other's earth. */
const ELBOW_ROOM = 2.5
/** Further down a cave are more monsters, and the way back is longer. */
const MOST_DESCENT = 3
const ATTEMPTS = 12
const LEVELS = Array.from({ length: DEPTH }, (_, down) => down)
/** Flowers would not come back. */
const WEED = /^((short_)?(dry_)?grass|fern|snow|leaf_litter)$/

/** @type {(task: Task, lid: Vec3) => boolean} whether somebody else stands near, or is about to dig in near */
function isCrowded({ bot, body }, lid) {
  const taken = body.siblings.flatMap(({ memory }) => (memory.burrow ? feetIn(memory.burrow.lid) : []))
  /** @param {Vec3} feet */
  const isNear = (feet) => feet.xzDistanceTo(feetIn(lid)) < ELBOW_ROOM && Math.abs(feet.y - lid.y) < 2 * DEPTH
  return taken.some(isNear) || otherPlayers(bot).some(isNear)
}

/**
 * @param {Task} task
 * @param {boolean} mayMakeLid whether sand will do, from which the bot would first have to make a lid
 * @returns {(cell: Point) => boolean} whether a bot that stands there can dig in
 */
function siteTest(task, mayMakeLid) {
  const { bot, body, terrain } = task
  const [policy, wilds, hasLid] = [new Policy(task), new Wilds(body), lidAmong(bot) !== undefined]
  /** @type {Map<State, string | undefined>} */
  const spoils = new Map()
  /** @param {State} state */
  const itemOf = (state) => (spoils.has(state) ? spoils : spoils.set(state, spoilOf(bot, state))).get(state)
  return ({ x, y, z }) => {
    const lid = new Vec3(x, y - 1, z)
    const { air, name } = terrain.at(x, y, z)
    if (!(air || WEED.test(name)) || !isWalled(terrain, lid)) return false
    const items = LEVELS.map((down) => itemOf(terrain.at(x, lid.y - down, z)) ?? '')
    const canShut = hasLid || items.some((item) => LIDS.includes(item)) || (mayMakeLid && SANDS.includes(items[0]))
    if (items.includes('') || !canShut || !holdOf(terrain, lid, ['north', 'south', 'west', 'east'])) return false
    // Sand over a cave comes down at a touch.
    if (!terrain.at(x, lid.y - DEPTH - 1, z).floor && terrain.at(x, lid.y - DEPTH, z).falls) return false
    if (!LEVELS.every((down) => policy.isSafeToBreak(x, lid.y - down, z)) || isCrowded(task, lid)) return false
    return wilds.include(lid) && LEVELS.every((down) => !policy.againstTaking(lid.offset(0, -down, 0)))
  }
}

/**
 * Near soil comes first, then near sand, and a walk that needs digging last.
 * @type {(task: Task, start: Vec3) => Promise<{cell: Point, digsWay: boolean} | undefined>}
 */
async function findSite(task, start) {
  const searches = [
    { mayMakeLid: false, seconds: NEAR_SECONDS, digsWay: false },
    { mayMakeLid: true, seconds: FAR_SECONDS, digsWay: false },
    { mayMakeLid: true, seconds: FAR_SECONDS, digsWay: true },
  ]
  const daylight = new Daylight(task.terrain)
  for (const { mayMakeLid, seconds, digsWay } of searches) {
    const isSite = siteTest(task, mayMakeLid)
    const goal = nearest((cell) => isSite(cell) && (cell.y >= start.y - MOST_DESCENT || daylight.reaches(cell)))
    const search = () => findPath(task, start, goal, seconds, new Set())
    const path = await (digsWay ? search() : lightly(task, search))
    if (path) return { cell: path.at(-1) ?? start, digsWay }
  }
}

/**
 * @param {Task} task
 * @param {Vec3} origin
 * @returns {Promise<Burrow>} with the bot on top of it, and nothing dug yet
 */
async function goToSite(task, origin) {
  const { memory, rules } = task.body
  if (!rules.dig) throw new Failure('not_allowed', 'The bot may not dig, and so cannot dig in for the night.')
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    memory.burrow = null
    const site = await findSite(task, await settle(task))
    if (!site) break
    const { cell, digsWay } = site
    const lid = new Vec3(cell.x, cell.y - 1, cell.z)
    // The bots of a process search side by side.
    if (isCrowded(task, lid)) continue
    const burrow = new Burrow(lid, origin)
    memory.burrow = burrow
    const walk = () => travel(task, within(feetIn(cell), 0), { detourSeconds: FAR_SECONDS })
    if ((await (digsWay ? walk() : lightly(task, walk))) !== 'arrived') continue
    // Those who only pass by are gone in a moment.
    await task.until(() => !isCrowded(task, lid), 1000)
    if (siteTest(task, true)(cell)) return burrow
  }
  const where = spot(task.bot.entity.position)
  throw new Failure('no_room', `Near ${where} is no dry earth or sand to dig into that lies away from what is built.`)
}

module.exports = { LEVELS, goToSite }
