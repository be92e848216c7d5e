// Tunnelling for a block that nobody has seen: down to its depth, then straight on.

const { LANE_SPACING } = require('../../core/constants.json')
const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { harvestObstacle } = require('../../hands/tools')
const { towards } = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { settle, travel } = require('../../motion/travel')
const { positionOf } = require('../../senses/senses')
const { blockTarget } = require('../../world/claims/claims')
const { countItems, surplus } = require('../../world/items/inventory')
const { clusterAt } = require('../../world/terrain/clusters')
const { findCheapest } = require('../../world/terrain/scan')
const { feetIn } = require('../../world/terrain/sight')
const { keyOf } = require('../../world/terrain/terrain')
const { haul } = require('./haul')
const { againstGathering } = require('./yield-watch')

const LEG_BLOCKS = 8
const SIGHT = 12
const DETOUR_SECONDS = 60
/** Legs in a row with no way on, each tried in another direction. */
const MAX_BLOCKED = 4
/** These say something of one vein, not of the search. */
const VEIN_FAULTS = ['none_nearby', 'no_path', 'stuck', 'not_allowed']

/**
 * @typedef {{x: number, z: number}} Heading
 * @typedef {import('./haul').Job & {item: string, near: Point}} Job
 */

/** @type {(from: Point, to: Point) => Heading} along the axis that is nearest to the way */
function headingOf(from, to) {
  const [x, z] = [to.x - from.x, to.z - from.z]
  return Math.abs(x) >= Math.abs(z) ? { x: Math.sign(x) || 1, z: 0 } : { x: 0, z: Math.sign(z) }
}

/** @type {(heading: Heading) => Heading} */
const turned = ({ x, z }) => ({ x: -z, z: x })

/** @type {(cell: Point, heading: Heading, blocks: number) => Point} */
const ahead = ({ x, y, z }, heading, blocks) => ({ x: x + heading.x * blocks, y, z: z + heading.z * blocks })

/**
 * @param {Terrain} terrain
 * @param {Point} cell
 * @param {Heading} heading
 * @param {number} depth
 * @returns {Point} where the next leg ends
 */
function legFrom(terrain, cell, heading, depth) {
  const drop = cell.y - depth
  if (Math.abs(drop) > LEG_BLOCKS) return { x: cell.x, y: cell.y - Math.sign(drop) * LEG_BLOCKS, z: cell.z }
  const end = { ...ahead(cell, heading, LEG_BLOCKS), y: depth }
  return terrain.atPoint(end).open ? ahead(end, turned(heading), LANE_SPACING) : end
}

/**
 * @param {Task} task
 * @param {string[]} names
 * @returns {Promise<Point[]>} the vein in sight that is quickest to get at; empty if there is none
 */
async function veinInSight(task, names) {
  const policy = new Policy(task)
  /** @type {(block: Point, cover: number) => number} */
  const surcharge = (block, cover) => {
    const isFree = policy.isSafeToBreak(block.x, block.y, block.z) && !task.body.claims.rival(blockTarget('', block))
    return isFree && !policy.againstTaking(block, cover) ? 0 : Infinity
  }
  const found = await findCheapest(task, { names, origin: await settle(task), radius: SIGHT, limit: 1, surcharge })
  const [best] = [...found.values()].flat().sort((a, b) => a.seconds - b.seconds)
  return best ? [...clusterAt(task.terrain, best, () => true).values()] : []
}

/**
 * Digs one leg, or as much of it as it takes for one of the blocks to show or the pickaxe to break.
 * @param {Task} task
 * @param {Point} end
 * @param {string[]} names
 */
async function tunnel(task, end, names) {
  const { bot } = task
  let hasShown = false
  /** @type {import('mineflayer').BotEvents['blockUpdate']} */
  const watch = (_old, { name, position }) => {
    hasShown ||= names.includes(name) && position.distanceTo(bot.entity.position) < SIGHT
  }
  const goal = towards(feetIn(end), 1, ({ x, y, z }) => y === end.y && Math.hypot(x - end.x, z - end.z) <= 1, Infinity)
  bot.on('blockUpdate', watch)
  try {
    const shouldStop = () => hasShown || harvestObstacle(bot, names[0]) !== null
    return await travel(task, goal, { detourSeconds: DETOUR_SECONDS, shouldStop })
  } finally {
    bot.off('blockUpdate', watch)
  }
}

/**
 * Tunnels from `near`, away from where the bot stands, until it holds `count` more of `item`.
 * @param {TaskOf<'collect'>} task
 * @param {Job} job
 */
async function prospect(task, { blocks, item, count, near, since }) {
  const { bot, body, terrain } = task
  const variants = blocks.flatMap((name) =>
    name.endsWith('_ore') ? [name.replace('deepslate_', ''), `deepslate_${name}`] : [],
  )
  const names = [...new Set([...blocks, ...variants.filter((name) => bot.registry.blocksByName[name])])]
  const before = since ?? (await body.windows.confirm(task))
  const gained = () => surplus(countItems(bot), before)
  const missing = () => count - (gained()[item] ?? 0)
  let heading = headingOf(bot.entity.position.floored(), near)
  const reportProgress = () =>
    task.report(
      () => ({ gained: gained(), position: positionOf(bot) }),
      () => ({
        count: missing(),
        since: countItems(bot),
        near: { ...ahead(bot.entity.position.floored(), heading, 1), y: near.y },
      }),
    )
  reportProgress()

  /** @param {Point[]} vein */
  async function take(vein) {
    const lacking = missing()
    try {
      await haul(task, { blocks: names, item, count: Math.min(lacking, vein.length), near: vein[0] })
    } catch (error) {
      if (!(error instanceof Failure && VEIN_FAULTS.includes(error.code))) throw error
    } finally {
      reportProgress()
    }
    if (missing() === lacking) for (const block of vein) task.refused.add(keyOf(block))
  }

  /** @type {Point | null} a shaft that is still to be begun */
  let mouth = near
  for (let blocked = 0; missing() > 0; await body.windows.confirm(task)) {
    const found = `Found ${count - missing()} of ${count} ${item}`
    const barred = againstGathering(task)
    if (barred) throw barred
    const obstacle = harvestObstacle(bot, names[0], item)
    if (obstacle) throw obstacle.reworded(`${found}, and has no pickaxe left for it. ${obstacle.message}`)
    const vein = await veinInSight(task, names)
    if (vein.length > 0) {
      await take(vein)
      continue
    }
    const cell = await settle(task)
    const isHigh = Math.abs(cell.y - near.y) > LEG_BLOCKS
    const start = mouth && isHigh ? { ...mouth, y: cell.y } : cell
    const trip = await tunnel(task, legFrom(terrain, start, heading, near.y), names)
    mouth = null
    blocked = trip === 'arrived' || trip === 'stopped' ? 0 : blocked + 1
    if (blocked === MAX_BLOCKED) throw new Failure('no_path', `${found}, and there is no way on from ${spot(cell)}.`)
    if (blocked > 0) {
      heading = turned(heading)
      mouth = ahead(cell, heading, blocked * LEG_BLOCKS)
    }
  }
  return `Tunnelled to ${spot(bot.entity.position)} and gained ${amounts(gained())}.`
}

module.exports = { prospect }
