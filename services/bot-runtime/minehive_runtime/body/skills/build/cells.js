// Whether a cell of a building is done, and whether it can be done now.

const { USABLE } = require('../../hands/placing')
const { SIDE_NAMES, beside, holdOf, reaches } = require('../../hands/set-block')
const { isOccupied, occupies } = require('../../world/players')
const { feetIn } = require('../../world/terrain/sight')
const { hasClearShot } = require('../use/buckets')
const { carriesNobody } = require('./site-travel')

const NEARLY_HALF = 0.49

/** @type {(cell: Args.Cell) => boolean} whether its item is used on what stands there */
const isTouch = ({ manner = 'place' }) => manner !== 'place'

/** @type {(task: Task, cell: Args.Cell) => boolean} One without an item is dug out. The broker checks the block. */
function isDone({ terrain }, { position, item, block, manner = 'place' }) {
  const { air, water, lava, template, text } = terrain.atPoint(position)
  if (manner !== 'place') return block.split(/[[,\]]/).every((part) => !part || text.split(/[[,\]]/).includes(part))
  return template !== null && (air || water || lava) === !item
}

/** @type {(task: Task, cell: Args.Cell) => string | undefined} */
function sideToClick({ terrain }, { position, against, prop_on }) {
  const [only] = against.length === 1 ? against : []
  if (only && USABLE.test(terrain.atPoint(beside(position, only)).name)) return only
  return holdOf(terrain, position, against.length > 0 ? against : prop_on)
}

/** @type {(task: Task, cell: Args.Cell) => boolean} for digging: whether it is exposed */
function hasHold(task, cell) {
  if (isTouch(cell)) return true
  if (cell.item) return sideToClick(task, cell) !== undefined
  const around = SIDE_NAMES.map((side) => task.terrain.atPoint(beside(cell.position, side)))
  return around.some(({ floor, foliage }) => !floor || foliage)
}

/** @type {(task: Task, cell: Args.Cell) => boolean} */
function isManned(task, cell) {
  const { position, item } = cell
  if (isTouch(cell)) return false
  return item ? isOccupied(task.bot, position) : !carriesNobody(task, position)
}

/**
 * A bucket is emptied where the bot's gaze meets a block. One that could hold the water itself will not do.
 * @type {(terrain: Terrain, feet: Point, cell: Point) => Vec3 | undefined}
 */
function pouringPoint(terrain, feet, cell) {
  const middle = feetIn(cell).offset(0, 0.5, 0)
  return SIDE_NAMES.filter((side) => {
    const { floor, text } = terrain.atPoint(beside(cell, side))
    return floor && !text.includes('waterlogged')
  })
    .map((side) => middle.plus(beside({ x: 0, y: 0, z: 0 }, side).scaled(NEARLY_HALF)))
    .find((point) => hasClearShot(terrain, feetIn(feet), point))
}

/** @type {(task: Task, feet: Point, cell: Args.Cell) => boolean} whether a bot there reaches it, and is not in or on it */
function canWork({ terrain }, feet, { position, item, look, manner }) {
  if (!reaches(feet, position)) return false
  if (manner === 'pour' && !pouringPoint(terrain, feet, position)) return false
  if (!item) return position.x !== feet.x || position.z !== feet.z || position.y > feet.y
  const other = item.endsWith('_door') ? 'up' : item.endsWith('_bed') && look
  return !occupies(feetIn(feet), position) && !(other && occupies(feetIn(feet), beside(position, other)))
}

module.exports = { canWork, hasHold, isDone, isManned, isTouch, pouringPoint, sideToClick }
