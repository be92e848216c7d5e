// Whether a cell of a building is done, and whether it can be done now.

const { USABLE } = require('../../hands/placing')
const { SIDE_NAMES, beside, holdOf, reaches } = require('../../hands/set-block')
const { isOccupied, occupies } = require('../../world/players')
const { feetIn } = require('../../world/terrain/sight')
const { carriesNobody } = require('./site-travel')

/** @type {(task: Task, cell: Args.Cell) => boolean} One without an item is dug out. The broker checks the block. */
function isDone({ terrain }, { position, item }) {
  const { air, water, lava, template } = terrain.atPoint(position)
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
  if (cell.item) return sideToClick(task, cell) !== undefined
  return SIDE_NAMES.some((side) => !task.terrain.atPoint(beside(cell.position, side)).floor)
}

/** @type {(task: Task, cell: Args.Cell) => boolean} */
function isManned(task, { position, item }) {
  return item ? isOccupied(task.bot, position) : !carriesNobody(task, position)
}

/** @type {(feet: Point, cell: Args.Cell) => boolean} whether a bot there reaches it, and is neither in it nor on it */
function canWork(feet, { position, item, look }) {
  if (!reaches(feet, position)) return false
  if (!item) return position.x !== feet.x || position.z !== feet.z || position.y > feet.y
  const other = item.endsWith('_door') ? 'up' : item.endsWith('_bed') && look
  return !occupies(feetIn(feet), position) && !(other && occupies(feetIn(feet), beside(position, other)))
}

module.exports = { canWork, hasHold, isDone, isManned, sideToClick }
