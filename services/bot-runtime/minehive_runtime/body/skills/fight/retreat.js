// Getting away from monsters.

const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { nearest } = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { travel } = require('../../motion/travel')
const { canSee, distanceTo, isAlive, isInSight } = require('../../world/creatures')
const { foesWithin, isHunting, shoots } = require('../../world/foes')
const { feetIn } = require('../../world/terrain/sight')
const { dodge } = require('./parrying')

/** A search with no direction is wide, so long ways are gone in legs. */
const LEG_BLOCKS = 12
const HURRIED_DETOUR_SECONDS = 3
/** A creeper is led at least the first of these from whatever is built within the second. */
const [BLAST_BLOCKS, BUILT_RANGE] = [8, 16]
/** One built block stands for all in a square this wide. */
const PATCH = 4
const LEADING_MS = 20_000

/** @type {(point: Vec3, others: Vec3[]) => number} */
const gap = (point, others) => Math.min(...others.map((other) => other.distanceTo(point)))

/**
 * Any dry cell at least this far from all the points.
 * @param {Task} task
 * @param {Vec3[]} points
 * @param {number} distance
 */
function awayFrom({ terrain }, points, distance) {
  return nearest(
    (cell) => gap(feetIn(cell), points) >= distance && terrain.canStand(cell.x, cell.y, cell.z),
    (cell) => distance - gap(feetIn(cell), points),
  )
}

/**
 * @param {Task} task
 * @returns {Vec3[]} a sample of the built blocks around the bot, at the height of its body
 */
function builtNearby(task) {
  const { buildings } = new Policy(task)
  const feet = task.bot.entity.position.floored()
  /** @type {Map<string, Vec3 | null>} */
  const patches = new Map()
  for (let dx = -BUILT_RANGE; dx <= BUILT_RANGE; dx++) {
    for (let dz = -BUILT_RANGE; dz <= BUILT_RANGE; dz++) {
      for (const dy of [0, 1]) {
        const { top, ground, foliage, template } = task.terrain.at(feet.x + dx, feet.y + dy, feet.z + dz)
        if (top === 0 || ground || foliage || !template) continue
        const [patch, block] = [`${Math.floor(dx / PATCH)} ${Math.floor(dz / PATCH)}`, feet.offset(dx, dy, dz)]
        if (!patches.has(patch)) patches.set(patch, buildings.includes(block) ? block : null)
      }
    }
  }
  return [...patches.values()].filter((block) => block !== null)
}

/**
 * Where the next leg may end, best first.
 * @param {Task} task
 * @param {Entity[]} chasers
 * @param {Vec3[]} threats
 * @param {number} blocks how much the leg should gain
 */
function refuges(task, chasers, threats, blocks) {
  const least = gap(task.bot.entity.position, threats)
  const [far, near] = [blocks, LEG_BLOCKS / 4].map((gain) => awayFrom(task, threats, least + gain))
  const built = chasers.some(({ name }) => name === 'creeper') ? builtNearby(task) : []
  if (built.length === 0) return [far, near]
  const inTheOpen = nearest(
    (cell) => far.isEnd(cell) && gap(feetIn(cell), built) >= BLAST_BLOCKS,
    (cell) => Math.max(0, least + blocks - gap(feetIn(cell), threats), BLAST_BLOCKS - gap(feetIn(cell), built)),
  )
  return [inTheOpen, far, near]
}

/**
 * Draws a creeper into the open, if anything built is within its blast.
 * @param {Task} task
 * @param {Entity} creeper
 */
async function leadAway(task, creeper) {
  const { bot } = task
  const built = builtNearby(task)
  // It follows at a walk, so the bot waits whenever it is well ahead.
  const isLed = () => isAlive(bot, creeper) && isHunting(bot, creeper) && gap(creeper.position, built) < BLAST_BLOCKS
  for (const giveUpAt = performance.now() + LEADING_MS; isLed() && performance.now() < giveUpAt; await task.tick()) {
    if (distanceTo(bot, creeper) < BLAST_BLOCKS) await retreat(task, [creeper], BLAST_BLOCKS + 2)
  }
}

/**
 * @param {Task} task
 * @param {Entity[]} archers
 * @returns {Promise<boolean>} whether the bot has got out of their sight
 */
async function takeCover(task, archers) {
  const { terrain } = task
  const hidden = nearest(
    (cell) =>
      terrain.canStand(cell.x, cell.y, cell.z) && !archers.some((archer) => isInSight(terrain, feetIn(cell), archer)),
  )
  return (await travel(task, hidden, { detourSeconds: HURRIED_DETOUR_SECONDS })) === 'arrived'
}

/**
 * Runs until the chasers are this far off. With nowhere to run, a bot hides from those that shoot.
 * @param {Task} task
 * @param {Entity[]} chasers
 * @param {number} distance
 * @returns {Promise<boolean>} whether it had to hide
 */
async function retreat(task, chasers, distance) {
  const { bot, body, terrain } = task
  const living = () => chasers.filter((chaser) => isAlive(bot, chaser))
  /** @param {Entity[]} creatures */
  const places = (creatures) => creatures.map(({ position }) => position.clone())
  const lead = () => gap(bot.entity.position, places(living()))
  while (lead() < distance) {
    const monsters = foesWithin(bot, 2 * distance).filter((foe) => canSee(bot, terrain, foe))
    const threats = places([...living(), ...monsters])
    const least = gap(bot.entity.position, threats)
    // A monster that the bot runs towards ends the leg, and so does an arrow.
    const shouldStop = () =>
      gap(bot.entity.position, places(monsters)) < Math.min(least - 1, 4) || Boolean(body.awareness.threats.incoming)
    let trip = 'no_path'
    for (const refuge of refuges(task, living(), threats, Math.min(LEG_BLOCKS, distance))) {
      if (trip !== 'no_path') break
      trip = await travel(task, refuge, { detourSeconds: HURRIED_DETOUR_SECONDS, shouldStop })
    }
    if (trip === 'no_path' || trip === 'stuck') {
      const isExposed = living().every(shoots) && living().some((archer) => canSee(bot, terrain, archer))
      if (isExposed && (await takeCover(task, living()))) return true
      throw new Failure('no_path', `Cornered at ${spot(bot.entity.position)}.`)
    }
    await dodge(task)
    if (trip === 'stopped') await task.tick()
  }
  return false
}

module.exports = { LEG_BLOCKS, awayFrom, leadAway, retreat }
