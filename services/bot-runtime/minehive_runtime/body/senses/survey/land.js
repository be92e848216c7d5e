// One look at the land, which bots that ask at the same moment and stand together share.

const { isDeepStrictEqual } = require('node:util')
const { Policy } = require('../../motion/policy')
const { findDeposits } = require('./deposits')
const { findFields } = require('./fields')
const { findFixtures } = require('./fixtures')
const { chartRegions } = require('./regions')

const TOGETHER = 12
/** After a login or a teleport chunks come in for a while. A server with a short view never sends them all. */
const CHUNK_GAP_MS = 400
const LOADING_MS = 3000
const ROCK_HEIGHTS = [-48, -32, -16, 0, 16]

/**
 * @typedef {Awaited<ReturnType<typeof lookOver>>} Land
 * @typedef {{origin: Vec3, terms: unknown, land: Promise<Land>}} Look
 */

/** @type {Map<BotBody, Look>} */
const underWay = new Map()

/**
 * @param {Terrain} terrain
 * @param {Vec3} origin
 * @param {number} radius
 * @returns {number[]} the distances of the chunks within the radius that have not arrived
 */
function gapsAround(terrain, origin, radius) {
  /** @type {(low: number, at: number) => number} */
  const gap = (low, at) => Math.max(low - at, at - low - 15, 0)
  const gaps = []
  for (let x = (origin.x - radius) & ~15; x <= origin.x + radius; x += 16) {
    for (let z = (origin.z - radius) & ~15; z <= origin.z + radius; z += 16) {
      if (!terrain.column(x >> 4, z >> 4)) gaps.push(Math.hypot(gap(x, origin.x), gap(z, origin.z)))
    }
  }
  return gaps.filter((distance) => distance <= radius)
}

/**
 * @param {Task} task
 * @param {Vec3} origin
 * @param {number} radius
 * @returns {Promise<number>} how far the land is known all round
 */
async function awaitChunks(task, origin, radius) {
  const deadline = performance.now() + LOADING_MS
  const gaps = () => gapsAround(task.terrain, origin, radius)
  for (let left = gaps().length; left > 0 && performance.now() < deadline; left = gaps().length) {
    if (!(await task.until(() => gaps().length < left, CHUNK_GAP_MS))) break
  }
  return Math.max(0, Math.min(radius, ...gaps().map((distance) => distance - 1)))
}

/**
 * @param {Task} task
 * @param {Vec3} origin
 * @param {string[]} names
 * @param {number} radius
 */
async function lookOver(task, origin, names, radius) {
  const reach = await awaitChunks(task, origin, radius)
  const policy = new Policy(task)
  const deposits = await findDeposits(task, policy, { names, origin, radius })
  deposits.push(...(await findFields(policy, { names, origin, radius })))
  const fixtures = await findFixtures(task, policy, origin, radius)
  const regions = names.length > 0 ? await chartRegions(task, origin) : []
  // A bot's own shaft is hollow, so the rock is sampled beside it.
  const rock = ROCK_HEIGHTS.filter((y) => task.terrain.at(origin.x + 5, y, origin.z + 7).ground)
  const hasRock = task.bot.game.dimension === 'overworld' && rock.length > ROCK_HEIGHTS.length / 2
  return { ...fixtures, deposits, regions, reach, has_rock: hasRock && policy.rules.dig }
}

/**
 * @param {Task} task
 * @param {string[]} names
 * @param {number} radius
 * @returns {Promise<Land>}
 */
async function surveyLand(task, names, radius) {
  const { body, bot } = task
  const origin = bot.entity.position.floored()
  const terms = [names, radius, body.policy]
  for (const sibling of body.siblings) {
    const look = underWay.get(sibling)
    const distance = look?.origin.distanceTo(origin) ?? Infinity
    if (!look || distance > Math.min(TOGETHER, radius / 4) || !isDeepStrictEqual(look.terms, terms)) continue
    // The sibling may leave the game before it is through.
    const land = await task.wait(look.land.catch(() => null))
    if (land) return { ...land, reach: Math.max(0, land.reach - distance) }
  }
  const land = lookOver(task, origin, names, radius)
  underWay.set(body, { origin, terms, land })
  return land.finally(() => underWay.delete(body))
}

module.exports = { surveyLand }
