const { Vec3 } = require('vec3')
const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const goals = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { travel } = require('../../motion/travel')
const { positionOf } = require('../../senses/senses')
const { findPlayer, requirePlayer } = require('../../world/players')
const { findNearest } = require('../../world/terrain/scan')
const { feetIn } = require('../../world/terrain/sight')
const { cellOf } = require('../../world/terrain/standing')

/** Arrivals that turn out to be too far off, as on a slab or in water, before the bot gives up. */
const ATTEMPTS = 4
/** A follower lets the player get this much further before it sets off again. */
const SLACK = 1
const RETRY_MS = 3000

/**
 * @param {Task} task
 * @param {Point} cell
 */
function whyUnreachable(task, cell) {
  const { rules, buildings } = new Policy(task)
  if (rules.keepsOut(cell.x, cell.y, cell.z)) return 'That is in a keep-out area'
  if (buildings.holds(cell)) return 'There is no way in without breaking a building'
  const isShutIn = buildings.holds(cellOf(task.terrain, task.bot.entity.position))
  return isShutIn ? 'There is no way out without breaking a building' : 'Found no way on'
}

/**
 * Walks to within a distance of something that may move. Standing in the very block also counts.
 * @param {Task} task
 * @param {() => Vec3} locate
 * @param {string} name
 * @param {number} within
 */
async function reach(task, locate, name, within) {
  const { bot, terrain } = task
  const distance = () => bot.entity.position.distanceTo(locate())
  let shortfalls = 0
  while (distance() > within && !cellOf(terrain, bot.entity.position).equals(locate().floor())) {
    const target = locate()
    const hasMoved = () => locate().distanceTo(target) > Math.max(1, distance() / 4)
    const trip = await travel(task, goals.within(target, within - shortfalls / 2), { shouldStop: hasMoved })
    const where = `at ${spot(bot.entity.position)}, ${Math.round(distance())} blocks from ${name}`
    if (trip === 'stuck') throw new Failure('stuck', `Got stuck ${where}.`)
    if (trip === 'arrived' && locate().equals(target)) shortfalls++
    if (trip === 'no_path' || shortfalls > ATTEMPTS) {
      throw new Failure('no_path', `${whyUnreachable(task, target.floored())}; stopped ${where}.`)
    }
  }
}

/** @type {Skill<'go'>} */
async function go(task, { position, player = '', within }) {
  const { bot, body } = task
  task.report(() => ({ position: positionOf(bot) }))
  const locate = () => (position ? new Vec3(position.x, position.y, position.z) : requirePlayer(body, player))
  await reach(task, locate, position ? spot(position) : player, within)
  return `Arrived at ${spot(bot.entity.position)}.`
}

/** @type {Skill<'follow'>} */
async function follow(task, { player, within }) {
  const { bot, body } = task
  task.report(() => ({ position: positionOf(bot) }))
  let lastSeen = requirePlayer(body, player)
  const locate = () => {
    lastSeen = findPlayer(body, player) ?? lastSeen
    return lastSeen.clone()
  }
  while (Object.hasOwn(bot.players, player)) {
    try {
      if (locate().distanceTo(bot.entity.position) > within + SLACK) await reach(task, locate, player, within)
      await task.tick()
    } catch (error) {
      if (!(error instanceof Failure) || !['no_path', 'stuck'].includes(error.code)) throw error
      await task.sleep(RETRY_MS)
    }
  }
  throw new Failure('not_seen', `${player} has left the server.`)
}

/** @type {Skill<'seekBlock'>} */
async function seekBlock(task, { block, radius, within }) {
  const { rules } = task.body
  const [found] = await findNearest(task, {
    wants: ({ name }) => name === block,
    accepts: ({ x, y, z }) => !rules.keepsOut(x, y, z),
    radius,
    limit: 1,
  })
  if (!found) throw new Failure('none_nearby', `There is no ${block} in view within ${radius} blocks.`)
  task.report(() => ({ found, position: positionOf(task.bot) }))
  await reach(task, () => feetIn(found), `the ${block} at ${spot(found)}`, within)
  return `Found ${block} at ${spot(found)} and went there.`
}

/**
 * @param {Task} task
 * @param {string} name a kind of entity
 * @param {number} radius
 */
function nearestEntity({ bot, body }, name, radius) {
  const entity = bot.nearestEntity((other) => {
    const { x, y, z } = other.position.floored()
    return other.name === name && !body.rules.keepsOut(x, y, z)
  })
  if (entity && entity.position.distanceTo(bot.entity.position) <= radius) return entity
  if (!bot.registry.entitiesByName[name]) throw new Failure('unknown', `The game has nothing called ${name}.`)
  throw new Failure('none_nearby', `There is no ${name} in view within ${radius} blocks.`)
}

/** @type {Skill<'seekEntity'>} */
async function seekEntity(task, { entity: name, radius, within }) {
  const entity = nearestEntity(task, name, radius)
  task.report(() => ({ found: { ...entity.position }, position: positionOf(task.bot) }))
  await reach(task, () => entity.position.clone(), `the ${name}`, within)
  if (!entity.isValid) throw new Failure('not_seen', `The ${name} was gone when the bot got there.`)
  return `Found a ${name} at ${spot(entity.position)} and went there.`
}

module.exports = { nearestEntity, reach, skills: { follow, go, seekBlock, seekEntity } }
