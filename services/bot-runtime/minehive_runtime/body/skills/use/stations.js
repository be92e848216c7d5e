// Finding, reaching and opening the blocks that a bot works at: tables, furnaces, chests and beds.

const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { breakBlock } = require('../../hands/digging')
const { isInReach } = require('../../hands/effects')
const { useOn } = require('../../hands/placing')
const { towards } = require('../../motion/goals')
const { bringIntoView, settle, travel } = require('../../motion/travel')
const { againstOpeningForGoal, againstWearingOut } = require('../../world/belongings/access')
const { blockTarget } = require('../../world/claims/claims')
const { BEHIND } = require('../../world/terrain/fittings')
const { findNearest } = require('../../world/terrain/scan')
const { REACH, feetIn, lineTo, middleOfFace, nearestFace } = require('../../world/terrain/sight')

const STATIONS_TRIED = 3
const CHESTS = /^((trapped_)?chest|barrel|(\w+_)?shulker_box)$/
/** The game asks whether the block on a lid conducts redstone, which these opaque ones do not. */
const LETS_LID_RISE = /^(glowstone|sea_lantern|tnt|redstone_block|observer)$|(piston|_bulb)$/

/**
 * @typedef {object} Kind
 * @property {string} label
 * @property {(state: State) => boolean} wants
 * @property {number} radius
 * @property {number} [tried] how many of the nearest are worth a try
 */

/**
 * @param {Terrain} terrain
 * @param {Point} block
 * @returns {Point | undefined} what holds a chest shut. A block on either half of a double chest does.
 */
function blockOnLid(terrain, { x, y, z }) {
  const { name, template } = terrain.at(x, y, z)
  if (!template || !/^(trapped_)?chest$/.test(name)) return undefined
  const { facing, type } = template.getProperties()
  const behind = BEHIND[String(facing)]
  const turn = Number(type === 'left') - Number(type === 'right')
  const lids = [0, turn].map((n) => ({ x: x + n * behind.z, y: y + 1, z: z - n * behind.x }))
  return lids.find((lid) => terrain.atPoint(lid).opaque && !LETS_LID_RISE.test(terrain.atPoint(lid).name))
}

/**
 * @param {Task} task
 * @param {Point} block
 * @returns {Failure | null} why the bot must not use it
 */
function againstUsing(task, block) {
  const { body, terrain } = task
  const { name } = terrain.atPoint(block)
  const { rules } = body
  const keptOut = rules.keepsOut(block.x, block.y, block.z) ? 'is in a keep-out area' : null
  const barred = CHESTS.test(name) ? (rules.againstOpening(block) ?? againstOpeningForGoal(task, block)) : keptOut
  const rule = barred ?? (name.endsWith('anvil') ? againstWearingOut(task, block) : rules.againstEmptying(name, block))
  if (rule) return new Failure('not_allowed', `The ${name} at ${spot(block)} ${rule}.`)
  const lid = blockOnLid(terrain, block)
  if (lid) {
    const weight = `${terrain.atPoint(lid).name} at ${spot(lid)}`
    return new Failure('refused', `The ${name} at ${spot(block)} cannot be opened: the ${weight} is on its lid.`)
  }
  if (!body.memory.refusedUses.has(block)) return null
  return new Failure('refused', `The server refused to open the ${name} at ${spot(block)} a short while ago.`)
}

/**
 * @param {Task} task
 * @param {Kind} kind
 * @param {(text: string) => Failure} [lack] for a skill with a code of its own for that
 * @returns {Promise<Point[]>} the nearest few that the bot may use, claimed ones last; at least one
 */
async function findStations(task, { label, wants, radius, tried = STATIONS_TRIED }, lack) {
  /** @param {Point} block */
  const accepts = (block) => !againstUsing(task, block)
  const { claims } = task.body
  const limit = tried + claims.others.filter(({ target }) => target.kind === label).length
  const usable = await findNearest(task, { wants, radius, limit, accepts })
  if (usable.length > 0) return claims.freeFirst(usable, (block) => blockTarget(label, block)).slice(0, tried)
  const [barred] = await findNearest(task, { wants, radius, limit: 1 })
  const why = barred && againstUsing(task, barred)
  const text = why ? `${why.message} No other is near.` : `There is no ${label} within ${radius} blocks.`
  throw lack?.(text) ?? why?.reworded(text) ?? new Failure('none_nearby', text)
}

/**
 * Walks to where a block can be clicked.
 * @param {Task} task
 * @param {Point} block
 * @param {(cell: Point) => boolean} suits
 * @param {number} [detourSeconds] how much longer than a straight walk the way may take
 * @returns {Promise<boolean>}
 */
async function reachStation(task, block, suits = () => true, detourSeconds = undefined) {
  const { terrain } = task
  const goal = towards(feetIn(block), REACH - 1, (cell) => suits(cell) && lineTo(terrain, cell, block) !== null)
  if ((await travel(task, goal, { detourSeconds })) !== 'arrived') return false
  for (const leaf of lineTo(terrain, await settle(task), block) ?? []) await breakBlock(task, leaf)
  return true
}

/**
 * @param {Task} task
 * @param {Point} block
 */
function clickStation({ bot }, block, face = nearestFace(bot.entity.position, block)) {
  bot.lookAt(middleOfFace(block, face), true)
  useOn(bot, block, face)
}

/**
 * Opens the first of the stations that can be reached.
 * @param {Task} task
 * @param {Omit<Kind, 'radius'>} kind
 * @param {Point[]} stations
 * @param {(text: string) => Failure} lack
 */
async function openStation(task, { label, wants }, stations, lack = (text) => new Failure('none_nearby', text)) {
  const { bot, body, terrain } = task
  for (const block of stations) {
    if (!(await reachStation(task, block))) continue
    // Using the bare ground where it stood would place the held block.
    if (!wants(terrain.atPoint(block))) throw lack(`The ${label} at ${spot(block)} is gone.`)
    // On the way there, a player may have put their own in its place, or taken a grant back.
    const obstacle = againstUsing(task, block)
    if (obstacle) throw obstacle
    task.check()
    await body.windows.open(task, () => clickStation(task, block))
    if (bot.currentWindow) return { block, window: bot.currentWindow }
    if (!isInReach(bot, block)) continue
    body.memory.refusedUses.addBlock(block)
    throw new Failure('refused', `The server did not open the ${label} at ${spot(block)}.`)
  }
  throw new Failure('no_path', `There is no way to the ${label} at ${spot(stations[0])}.`)
}

/**
 * Opens the station at a given place, however far away that is.
 * @param {Task} task
 * @param {Pick<Kind, 'label' | 'wants'>} kind
 * @param {Point} block
 */
async function openAt(task, kind, block) {
  await bringIntoView(task, block)
  if (!kind.wants(task.terrain.atPoint(block)))
    throw new Failure('gone', `The ${kind.label} at ${spot(block)} is gone.`)
  const obstacle = againstUsing(task, block)
  if (obstacle) throw obstacle
  return (await openStation(task, kind, [block], (text) => new Failure('gone', text))).window
}

module.exports = { CHESTS, againstUsing, clickStation, findStations, openAt, openStation, reachStation }
