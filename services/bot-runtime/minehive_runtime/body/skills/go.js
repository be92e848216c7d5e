const { Vec3 } = require('vec3')
const { positionOf } = require('../link/senses')
const goals = require('../movement/goals')
const { cellOf } = require('../movement/steering')
const { travel } = require('../movement/travel')
const { requirePlayer } = require('../players')
const { Failure } = require('../task')
const { spot } = require('../words')

/** Arrivals that turn out to be too far off, as on a slab or in water, before the bot gives up. */
const ATTEMPTS = 4

/**
 * Walks to within a distance of a position or player. Standing in the very block also counts.
 * @param {import('../task').Task} task
 * @param {{position?: import('../terrain/terrain').Point, player?: string, within?: number}} args
 */
async function go(task, { position, player, within = 1 }) {
  const { bot, body, terrain } = task
  task.progress = () => ({ position: positionOf(bot) })
  const locate = () => (position ? new Vec3(position.x, position.y, position.z) : requirePlayer(body, player ?? ''))
  const name = position ? spot(position) : player
  const distance = () => bot.entity.position.distanceTo(locate())

  let shortfalls = 0
  while (distance() > within && !cellOf(terrain, bot.entity.position).equals(locate().floor())) {
    const target = locate()
    const hasMoved = () => locate().distanceTo(target) > Math.max(1, distance() / 4)
    const trip = await travel(task, goals.within(target, within - shortfalls / 2), { shouldStop: hasMoved })
    const where = `at ${spot(bot.entity.position)}, ${Math.round(distance())} blocks from ${name}`
    if (trip === 'stuck') throw new Failure('stuck', `Got stuck ${where}.`)
    if (trip === 'arrived' && locate().equals(target)) shortfalls++
    if (trip === 'no_path' || shortfalls > ATTEMPTS) throw new Failure('no_path', `Found no way on; stopped ${where}.`)
  }
  return `Arrived at ${spot(bot.entity.position)}.`
}

module.exports = { go }
