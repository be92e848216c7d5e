// Whose things a bot may use. An operator's direct order has no permit and needs none; work for a goal has one.

const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { isWorkplace } = require('../workplaces')

const CHESTS = /^((trapped_)?chest|barrel|(\w+_)?shulker_box)$/
/** From the left half of a double chest to the right one, by the way that it faces.
 * @type {Record<string, [number, number]>} */
const TO_RIGHT_HALF = { north: [1, 0], east: [0, 1], south: [-1, 0], west: [0, -1] }

/**
 * @param {Terrain} terrain
 * @param {Point} block
 * @returns {Point[]} the block, and the other half if it is one of a double chest
 */
function halvesOf(terrain, { x, y, z }) {
  const { type, facing } = terrain.at(x, y, z).template?.getProperties() ?? {}
  if (type !== 'left' && type !== 'right') return [{ x, y, z }]
  const [dx, dz] = TO_RIGHT_HALF[String(facing)].map((step) => (type === 'left' ? step : -step))
  return [
    { x, y, z },
    { x: x + dx, y, z: z + dz },
  ]
}

/** @type {(named: Point[] | undefined, cells: Point[]) => boolean} */
const isAmong = (named, cells) => !!named?.some((point) => cells.some((cell) => spot(cell) === spot(point)))

/**
 * Whether the owner has offered all that it holds, by an area or by naming it.
 * @type {(task: Task, block: Point) => boolean}
 */
function isOffered({ body, terrain, permit }, block) {
  const halves = halvesOf(terrain, block)
  return halves.some((half) => body.rules.isShared(half)) || isAmong(permit?.sources, halves)
}

/**
 * Both halves must be the swarm's, or its own would be a way into a player's.
 * @type {(task: Task, chest: Point) => boolean}
 */
function isOpenToGoals(task, chest) {
  return isOffered(task, chest) || halvesOf(task.terrain, chest).every((half) => task.body.rules.isOurs(half))
}

/**
 * @param {Task} task
 * @param {Point} chest
 * @returns {string | null} why the task must not open it, as words that follow "it"
 */
function againstOpeningForGoal(task, chest) {
  const { permit, terrain } = task
  if (!permit || isOpenToGoals(task, chest) || isAmong(permit.targets, halvesOf(terrain, chest))) return null
  return "is not the swarm's, and no goal may use it until an operator shares it with !shareChest"
}

/**
 * Each use may damage an anvil, and a damaged one may then fall apart.
 * @param {Task} task
 * @param {Point} anvil
 * @returns {string | null} why the task must not work at it, as words that follow "it"
 */
function againstWearingOut(task, anvil) {
  const { body, terrain, permit } = task
  if (body.rules.isOurs(anvil)) return null
  if (terrain.atPoint(anvil).name === 'damaged_anvil') return "is not the swarm's, and one more use could break it"
  if (isOffered(task, anvil)) return null
  if (body.rules.protects(anvil)) return 'is in a protected area'
  return permit ? "is not the swarm's, and a goal would wear it out" : null
}

/**
 * A chest that things go into is no source of them.
 * @param {Task} task
 */
function permitTakingOnly(task) {
  task.permit &&= { ...task.permit, targets: [] }
}

/**
 * @param {Task} task
 * @param {Point} block
 */
function requireOursToDig({ body, terrain, permit }, block) {
  const { name } = terrain.atPoint(block)
  if (permit && (isWorkplace(name) || CHESTS.test(name)) && !body.rules.isOurs(block)) {
    throw new Failure('not_allowed', `The ${name} at ${spot(block)} is not the swarm's.`)
  }
}

module.exports = {
  againstOpeningForGoal,
  againstWearingOut,
  halvesOf,
  isOffered,
  isOpenToGoals,
  permitTakingOnly,
  requireOursToDig,
}
