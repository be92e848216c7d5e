// Where a shield has to face among blazes. A server does not say whom they aim at, so all that could hit the bot counts.

const { Vec3 } = require('vec3')
const { canSee } = require('../world/creatures')
const { entitiesOf } = require('../world/entities')
const { foesWithin, isDrawing } = require('../world/foes')

/** A fireball starts slowly, so one from further off leaves time to raise the shield. */
const TOO_NEAR_TO_REACT = 8
/** With room for the stride that the bot makes meanwhile. */
const NEAR_MISS = 1.7
const HEADINGS = Array.from({ length: 24 }, (_, n) => (n * Math.PI) / 12).map(
  (angle) => new Vec3(Math.cos(angle), 0, Math.sin(angle)),
)
/** A shield covers half of the circle. What lies this far inside that stays there while its blaze drifts. */
const SURELY_COVERED = Math.cos(Math.PI / 4)
/** A fireball strikes whoever it passes within 0.3 blocks of. From the feet, these are that box's corners. */
const [LOW, HIGH] = [new Vec3(-0.6, -0.3, -0.6), new Vec3(0.6, 2.1, 0.6)]
/** A shot that will hit counts for so many that may. */
const CERTAIN = 8

/** @typedef {{from: Vec3, weight: number}} Danger on which side of the bot it strikes, and how much it counts */

/**
 * @param {Danger[]} dangers
 * @returns {Vec3} the heading from which most of them lie well in front
 */
function bestHeading(dangers) {
  const level = dangers.map(({ from, weight }) => ({ from: new Vec3(from.x, 0, from.z).normalize(), weight }))
  const scores = HEADINGS.map((heading) =>
    level.reduce((sum, { from, weight }) => {
      const front = from.dot(heading)
      return sum + (front > 0 ? weight * (1 + Math.min(front, SURELY_COVERED) + front / 100) : 0)
    }, 0),
  )
  return HEADINGS[scores.indexOf(Math.max(...scores))]
}

/**
 * A shield goes by where a shot strikes, and one from above may come down on the far side of the head.
 * @param {Vec3} start from the bot's feet
 * @param {Vec3} course of length 1. A fireball flies in a straight line.
 * @returns {Danger | undefined}
 */
function dangerOf(start, course) {
  const spans = /** @type {const} */ (['x', 'y', 'z']).map((axis) =>
    [LOW, HIGH].map((corner) => (corner[axis] - start[axis]) / (course[axis] || Number.EPSILON)),
  )
  const enters = Math.max(...spans.map((span) => Math.min(...span)))
  const leaves = Math.min(...spans.map((span) => Math.max(...span)))
  if (enters <= leaves && leaves > 0)
    return { from: start.plus(course.scaled(enters)), weight: CERTAIN / Math.max(1, enters / TOO_NEAR_TO_REACT) }
  const gap = LOW.plus(HIGH).scaled(0.5).minus(start)
  const ahead = gap.dot(course)
  return ahead > 0 && gap.distanceTo(course.scaled(ahead)) < NEAR_MISS
    ? { from: course.scaled(-1), weight: 1 }
    : undefined
}

/** @type {(bot: Bot, terrain: Terrain) => Vec3 | undefined} a point to face, if fireballs are coming or about to */
function volleyAt(bot, terrain) {
  const feet = bot.entity.position
  const shots = entitiesOf(bot, 'small_fireball').flatMap(
    ({ position, velocity }) => dangerOf(position.minus(feet), velocity.unit()) ?? [],
  )
  const aims = foesWithin(bot, TOO_NEAR_TO_REACT)
    .filter((foe) => foe.name === 'blaze' && isDrawing(bot, foe) && canSee(bot, terrain, foe))
    .map(({ position }) => ({ from: position.minus(feet), weight: 1 }))
  const dangers = [...shots, ...aims]
  return dangers.length > 0 ? feet.plus(bestHeading(dangers).scaled(TOO_NEAR_TO_REACT)) : undefined
}

module.exports = { bestHeading, dangerOf, volleyAt }
