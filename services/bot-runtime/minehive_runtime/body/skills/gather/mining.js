// Breaking one chosen block for its drop.

const { breakBlock } = require('../../hands/digging')
const { catchUp } = require('../../hands/effects')
const { onTheBed } = require('../../motion/diving')
const { towards } = require('../../motion/goals')
const { MAX_DROP } = require('../../motion/policy')
const { travel } = require('../../motion/travel')
const { canStay, isUnderWater } = require('../../world/breath')
const { contentOf, watchDrops } = require('../../world/items/drops')
const { alwaysDrops, dropsOf } = require('../../world/items/loot')
const { STALK, above } = require('../../world/plants')
const { lineTo, middleOf } = require('../../world/terrain/sight')
const { cellOf } = require('../../world/terrain/standing')
const { airToDig } = require('../../senses/wet-blocks')

/** How long a drop may take to be announced: one that is due, and one that comes only by luck, as from leaves. */
const SURE_DROP_MS = 750
const CHANCE_DROP_MS = 150
const TOPPLING_MS = 2000
const SCATTER = 2.5

/**
 * Whether a bot in `cell` can break the block without harm, and close enough that the drop is easily had.
 * @param {Terrain} terrain
 * @param {Point} cell
 * @param {Point} block
 */
function canMineFrom(terrain, cell, block) {
  const across = Math.abs(block.x - cell.x) + Math.abs(block.z - cell.z)
  const height = block.y - cell.y
  if (height < -1 || across > (height < 2 ? 1 : 2)) return false
  if (terrain.atPoint(cell).water && !terrain.at(cell.x, cell.y - 1, cell.z).floor) return false
  if (across === 0) {
    if (height === -1) return landsSafely(terrain, block)
    if (height < 2 || terrain.at(block.x, block.y + 1, block.z).falls) return false
  }
  return lineTo(terrain, cell, block) !== null
}

/**
 * @param {Terrain} terrain
 * @param {Point} block the one underfoot
 */
function landsSafely(terrain, { x, y, z }) {
  for (let fall = 1; fall <= MAX_DROP; fall++) {
    const below = terrain.at(x, y - fall, z)
    if (!below.open) return below.floor
  }
  return false
}

/**
 * @param {Task} task
 * @param {Point & {cover?: number}} block
 * @param {Parameters<typeof travel>[2]} [options]
 */
function approach(task, block, options) {
  const point = middleOf(block).offset(0, -0.5, 0)
  const { bot, terrain } = task
  /** @param {Point & {air?: number}} cell a stop of the search */
  const hasAir = ({ x, y, z, air = 0 }) => canStay(terrain, { x, y, z, air }, airToDig(bot, terrain.atPoint(block)))
  /** @param {Point} cell */
  const isEnd = (cell) => canMineFrom(terrain, cell, block) && (!isUnderWater(terrain, cell) || hasAir(cell))
  const goal = towards(point, 1, isEnd, block.cover)
  return travel(task, goal, options)
}

/**
 * Breaks a block, and the leaves in front of it, from where the bot stands.
 * @param {Task} task
 * @param {Point} block
 * @param {() => void} onBroken
 * @param {string} [wanted] the item that it should drop
 * @returns {Promise<Entity[] | null>} its drops; null if the bot did not break it
 */
async function mine(task, block, onBroken = () => {}, wanted = undefined) {
  const { bot, terrain } = task
  const { name } = terrain.atPoint(block)
  for (const leaf of lineTo(terrain, cellOf(terrain, bot.entity.position), block) ?? []) await breakBlock(task, leaf)
  // Glass and the like are worth digging only with a tool that keeps them whole.
  wanted ??= dropsOf(bot, name).length === 0 ? name : undefined
  let top = block
  while (STALK.test(name) && terrain.atPoint(above(top)).name === name) top = above(top)
  const drops = watchDrops(bot, () => middleOf(block), 1.1)
  try {
    const dig = () => breakBlock(task, block, false, wanted)
    if (terrain.atPoint(block).name !== name || !(await onTheBed(task, dig))) return null
    onBroken()
    if (bot.game.gameMode === 'creative') return []
    if (top !== block) {
      // What stood on it comes down by one block a tick.
      await task.until(() => terrain.atPoint(top).name !== name, TOPPLING_MS)
      await catchUp(task)
      return await dropsAround(task, block)
    }
    const patience = dropsOf(bot, name).length > 0 ? SURE_DROP_MS : CHANCE_DROP_MS
    const hasDropped = () => drops.seen.length > 0 && drops.seen.every(contentOf)
    if (!(await task.until(hasDropped, patience)) && alwaysDrops(bot, name)) await catchUp(task)
    return drops.seen
  } finally {
    drops.close()
  }
}

/**
 * What may have dropped from a block that was broken as the task was interrupted.
 * @param {Task} task
 * @param {Point} block
 */
async function dropsAround(task, block) {
  /** @param {Entity} entity */
  const isNear = ({ name, position }) => name === 'item' && position.xzDistanceTo(middleOf(block)) < SCATTER
  const find = () => Object.values(task.bot.entities).filter(isNear)
  await task.until(() => find().some(contentOf), SURE_DROP_MS)
  return find()
}

module.exports = { approach, canMineFrom, dropsAround, mine }
