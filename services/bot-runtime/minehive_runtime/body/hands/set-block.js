// Putting one block exactly where and how it belongs.

const { SLOTS, countItems } = require('../world/items/inventory')
const { EYE_HEIGHT, FACES, REACH, TOP_FACE, middleOfFace } = require('../world/terrain/sight')
const { persist, takesEffect } = require('./effects')
const { hold } = require('./holding')
const { USABLE, useOn } = require('./placing')

const loadItem = /** @type {any} */ (require('prismarine-item'))

/** In the order of FACES, in which opposite sides are neighbours. */
const SIDE_NAMES = ['down', 'up', 'north', 'south', 'west', 'east']
/** Paper ignores more than about 9 clicks in 300 ms. */
const PACE_MS = 100

/** @type {(cell: Point, side: string) => Vec3} */
const beside = ({ x, y, z }, side) => FACES[SIDE_NAMES.indexOf(side)].offset(x, y, z)

/** @type {(feet: Point, cell: Point) => boolean} for a bot in the middle of the cell `feet` */
const reaches = (feet, { x, y, z }) =>
  (feet.x - x) ** 2 + (feet.y + EYE_HEIGHT - y - 0.5) ** 2 + (feet.z - z) ** 2 <= REACH ** 2

/**
 * @param {Terrain} terrain
 * @param {Point} cell
 * @param {string[]} sides
 * @returns {string | undefined} the first on which there is a block to click
 */
function holdOf(terrain, cell, sides = SIDE_NAMES) {
  return sides.find((side) => {
    const { top, plant, name } = terrain.atPoint(beside(cell, side))
    return top > 0 && !plant && name !== 'unloaded' && !USABLE.test(name)
  })
}

/**
 * How many the bot has to build with. In creative it takes a stack from the creative inventory first.
 * @param {Task} task
 * @param {string} item
 */
async function stockOf(task, item) {
  const { bot } = task
  const isCreative = bot.game.gameMode === 'creative'
  if (isCreative && !countItems(bot)[item]) {
    const { id, stackSize } = bot.registry.itemsByName[item]
    const Item = loadItem(bot.registry)
    const slot = bot.inventory.firstEmptyInventorySlot() ?? SLOTS.hotbar + (bot.quickBarSlot ?? 0)
    bot._client.write('set_creative_slot', { slot, item: Item.toNotch(new Item(id, stackSize)) })
    await task.body.windows.confirm(task)
  }
  return countItems(bot)[item] ?? 0
}

/**
 * @param {Task} task
 * @param {string} item
 * @param {Point} cell within reach
 * @param {string} side where the block to click lies
 * @param {Partial<Args.Cell>} [aim] which turns the block
 * @returns {Promise<boolean>} whether the server put a block there
 */
async function setBlock(task, item, cell, side, { look, yaw, sneaks, clicks_high, clicks_towards } = {}) {
  const { bot, terrain } = task
  const paced = performance.now() + PACE_MS
  const [holder, face] = [beside(cell, side), SIDE_NAMES.indexOf(side) ^ 1]
  await hold(task, item)
  const eye = bot.entity.position.offset(0, EYE_HEIGHT, 0)
  const radians = ((yaw ?? Number.NaN) * Math.PI) / 180
  const ahead = Number.isNaN(radians)
    ? middleOfFace(holder, face)
    : eye.offset(-Math.sin(radians), 0, Math.cos(radians))
  bot.lookAt(look ? beside(eye, look) : ahead, true)
  await task.tick()
  const half = face < 2 ? clicks_towards : clicks_high && 'up'
  const offMiddle = half ? FACES[SIDE_NAMES.indexOf(half)].scaled(0.25) : undefined
  return change(task, cell, paced, () => {
    const mustSneak = sneaks || USABLE.test(terrain.atPoint(holder).name)
    if (mustSneak) bot.setControlState('sneak', true)
    useOn(bot, holder, face, offMiddle)
    if (mustSneak) bot.setControlState('sneak', false)
  })
}

/** @type {(task: Task, cell: Point, paced: number, click: () => void) => Promise<boolean>} whether the cell changed */
async function change(task, cell, paced, click) {
  const before = task.terrain.atPoint(cell)
  const hasChanged = () => task.terrain.atPoint(cell) !== before
  await persist(task, () => {
    click()
    return takesEffect(task, hasChanged)
  })
  await task.sleep(Math.max(0, paced - performance.now()))
  return hasChanged()
}

/**
 * Clicks the top of a block that has just been set, to double a slab or to open a trapdoor. A stop in between would
 * leave it in the wrong state for good.
 * @param {Task} task
 * @param {Args.Cell} cell
 */
async function finishBlock(task, { item, position, count = 1, uses = 0, also_against: sides = [] }) {
  const steady = task.sibling()
  if (item && sides.length > 0) {
    const isBare = (/** @type {string} */ side) => !task.terrain.atPoint(position).text.includes(`${side}=true`)
    for (const side of sides.filter(isBare)) await setBlock(steady, item, position, side)
    return
  }
  for (let clicks = count - 1 + uses; clicks > 0; clicks--) {
    if (item && count > 1) await hold(steady, item)
    await change(steady, position, performance.now() + PACE_MS, () => useOn(task.bot, position, TOP_FACE))
  }
}

/** @type {(task: Task, item: string, block: Point) => Promise<boolean>} as with a hoe; whether the block changed */
async function useOnBlock(task, item, block) {
  await hold(task, item)
  task.bot.lookAt(middleOfFace(block, TOP_FACE), true)
  return change(task, block, performance.now() + PACE_MS, () => useOn(task.bot, block, TOP_FACE))
}

/** @type {(task: Task, item: string, cell: Point) => Promise<boolean>} the same for a block that may face any way */
async function setAgainstAny(task, item, cell) {
  const side = holdOf(task.terrain, cell)
  return side !== undefined && (await stockOf(task, item)) > 0 && setBlock(task, item, cell, side)
}

module.exports = {
  PACE_MS,
  SIDE_NAMES,
  beside,
  finishBlock,
  holdOf,
  reaches,
  setAgainstAny,
  setBlock,
  stockOf,
  useOnBlock,
}
