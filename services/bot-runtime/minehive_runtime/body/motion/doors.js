// Opening doors, gates and trapdoors, and shutting them again.

const { isInReach, persist, takesEffect } = require('../hands/effects')
const { useOn } = require('../hands/placing')
const { occupies, otherPlayers } = require('../world/players')
const { REACH, middleOf, nearestFace } = require('../world/terrain/sight')
const { isSameCell } = require('./goals')

const DOORWAY_WAIT_MS = 1500

/**
 * @param {Task} task
 * @param {Point} door
 * @returns {Promise<boolean>} whether the server moved it
 */
function swing(task, door) {
  const { bot, terrain } = task
  const { opened } = terrain.atPoint(door)
  return persist(task, () => {
    bot.lookAt(middleOf(door), true)
    useOn(bot, door, nearestFace(bot.entity.position, door))
    return takesEffect(task, () => terrain.atPoint(door).opened !== opened)
  })
}

/**
 * @param {Task} task
 * @param {Point} door
 */
async function openDoor(task, door) {
  const { memory } = task.body
  const { opened } = task.terrain.atPoint(door)
  if (!memory.doors.some((entry) => isSameCell(entry.door, door))) memory.doors.push({ door, opened })
  if (!(await swing(task, door)) && isInReach(task.bot, door)) memory.refusedUses.addBlock(door)
}

/** @type {(door: Point, cell: Point) => boolean} whether it is at the feet or the head of a bot in that cell */
const isAt = ({ x, y, z }, cell) => x === cell.x && z === cell.z && (y === cell.y || y === cell.y + 1)

/**
 * @param {Task} task
 * @param {Point} cell
 */
function isToShut(task, cell) {
  return task.body.memory.doors.some(({ door }) => isAt(door, cell))
}

/**
 * Puts back the doors that the bot has opened and is done with.
 * @param {Task} task
 * @param {Point[]} ahead the cell that it stands in and the next
 */
async function shutDoors(task, ahead) {
  const { bot, terrain } = task
  const { memory } = task.body
  for (const entry of memory.doors.filter(({ door }) => !ahead.some((cell) => isAt(door, cell)))) {
    const { door, opened } = entry
    const isMoved = () => {
      const now = terrain.atPoint(door)
      return (now.door || now.trapdoor) && now.opened !== opened
    }
    if (isMoved() && middleOf(door).distanceTo(bot.entity.position) < REACH) {
      await task.until(() => !otherPlayers(bot).some((feet) => occupies(feet, door)), DOORWAY_WAIT_MS)
      if (isMoved()) await swing(task, door)
    }
    memory.doors = memory.doors.filter((other) => other !== entry)
  }
}

module.exports = { isToShut, openDoor, shutDoors }
