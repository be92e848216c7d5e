const { Failure } = require('../core/task')

/** The names of the swarm's bots in all runtimes. */
let swarm = new Set()

/** @param {string[]} names */
function knowSwarm(names) {
  swarm = new Set(names)
}

/** @type {(body: BotBody, name: string) => boolean} */
function isOfSwarm(body, name) {
  return name === body.name || swarm.has(name) || body.siblings.some((other) => other.name === name)
}

/**
 * @param {Bot} bot
 * @param {string} [except] a player's name
 * @returns {Vec3[]} where the other players in sight stand
 */
function otherPlayers(bot, except) {
  return Object.values(bot.players)
    .filter(({ entity, username }) => entity && entity !== bot.entity && username !== except)
    .map(({ entity }) => entity.position)
}

/** @type {(body: BotBody) => Vec3[]} where the players stand that are not of the swarm */
function peopleInView(body) {
  const people = Object.values(body.bot.players).filter(({ entity, username }) => entity && !isOfSwarm(body, username))
  return people.map(({ entity }) => entity.position)
}

/**
 * Where a player stands. Servers stop telling beyond a few chunks, but a sibling can still be asked.
 * @param {BotBody} body
 * @param {string} name
 * @returns {Vec3 | undefined}
 */
function findPlayer(body, name) {
  const entity = body.bot.players[name]?.entity ?? body.siblings.find((other) => other.name === name)?.bot.entity
  return entity?.position.clone()
}

/**
 * @param {BotBody} body
 * @param {string} name
 * @returns {Vec3}
 */
function requirePlayer(body, name) {
  const position = findPlayer(body, name)
  if (position) return position
  const why = Object.hasOwn(body.bot.players, name) ? 'is too far away to be seen' : 'is not on the server'
  throw new Failure('not_seen', `${name} ${why}.`)
}

/**
 * Whether a player standing at `feet` takes up part of a cell.
 * @param {Vec3} feet
 * @param {Point} cell
 */
function occupies(feet, { x, y, z }) {
  return Math.abs(feet.x - x - 0.5) < 0.81 && Math.abs(feet.z - z - 0.5) < 0.81 && feet.y < y + 0.99 && feet.y + 1.8 > y
}

/** @type {(bot: Bot, cell: Point) => boolean} by another player */
const isOccupied = (bot, cell) => otherPlayers(bot).some((feet) => occupies(feet, cell))

module.exports = { findPlayer, isOccupied, isOfSwarm, knowSwarm, occupies, otherPlayers, peopleInView, requirePlayer }
