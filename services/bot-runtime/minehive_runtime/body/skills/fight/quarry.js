// Which monster a hunter goes for: a wild one that stands fairly alone, and is not too far under ground.

const { creaturesWithin, distanceTo, isMonster, reasonToSpare } = require('../../world/creatures')
const { shoots } = require('../../world/foes')
const { Wilds } = require('../../world/structures/wilds')
const { Daylight } = require('../../world/terrain/daylight')

const RANGE = 64
/** @type {Record<string, RegExp>} those that drop the same. Somebody may want to cure a zombie villager. */
const KIN = { zombie: /^(zombie|husk)$/, skeleton: /^(skeleton|stray|bogged)$/ }
/** Monsters this near to it join the fight. */
const COMPANY_BLOCKS = 8
const MOST_COMPANY = { open: 3, cave: 1 }
/** With more than the first of these overhead it is in a cave. One below the second is gone before a bot gets there. */
const [ROOF, DEEPEST] = [4, 24]
/** In blocks of walking. */
const [COMPANION_COST, DEPTH_COST] = [12, 5]

/**
 * @typedef {object} Candidate
 * @property {number} distance
 * @property {number} depth blocks under the surface
 * @property {number} company the monsters around it; one that shoots counts twice
 *
 * @typedef {object} Chase
 * @property {string} monster
 * @property {number} deepest how far under ground the bot goes
 * @property {WeakSet<Entity>} lost those that it could not get at
 */

/** @type {(candidate: Candidate, deepest: number) => number} Infinity if it is to be left alone */
function costOf({ distance, depth, company }, deepest) {
  const isInCave = depth > ROOF
  if (company > MOST_COMPANY[isInCave ? 'cave' : 'open'] || (isInCave && depth > deepest)) return Infinity
  return distance + COMPANION_COST * company + (isInCave ? DEPTH_COST * depth : 0)
}

/**
 * One by a building may be kept in a farm, and a fight there may do damage.
 * @type {(body: BotBody, wilds: InstanceType<typeof Wilds>, point: Vec3) => boolean}
 */
function isInTheWild({ rules }, wilds, point) {
  const cell = point.floored()
  return !rules.keepsOut(cell.x, cell.y, cell.z) && !rules.protects(cell) && wilds.include(cell)
}

/** @type {(task: Task, chase: Chase) => Entity | undefined} */
function chooseQuarry({ bot, body, terrain }, { monster, deepest, lost }) {
  const around = creaturesWithin(bot, RANGE + COMPANY_BLOCKS)
  const [daylight, wilds] = [new Daylight(terrain), new Wilds(body)]
  const ownDepth = Math.max(0, daylight.level(bot.entity.position.floored()) - bot.entity.position.y)
  /** @param {Entity} one */
  const isOfKind = ({ name = '' }) => KIN[monster]?.test(name) ?? name === monster
  /** @type {(one: Entity, other: Entity) => number} */
  function weightOf(one, other) {
    if (other === one || !isMonster(other) || other.position.distanceTo(one.position) > COMPANY_BLOCKS) return 0
    // A bot runs from every creeper but its quarry. Slimes come in swarms, and do little harm.
    if (other.name === 'creeper') return MOST_COMPANY.open
    return other.name === 'slime' && monster === 'slime' ? 0 : shoots(other) ? 2 : 1
  }
  /** @param {Entity} one */
  function cost(one) {
    const distance = distanceTo(bot, one)
    const depth = daylight.level(one.position.floored()) - one.position.y
    const company = around.reduce((sum, other) => sum + weightOf(one, other), 0)
    return costOf({ distance, depth: depth > ROOF ? Math.max(ROOF + 1, depth - ownDepth) : 0, company }, deepest)
  }
  return around
    .filter((one) => isOfKind(one) && distanceTo(bot, one) <= RANGE && !lost.has(one))
    .filter((one) => !one.vehicle && !reasonToSpare(body, one) && !terrain.atPoint(one.position.floored()).water)
    .map((one) => ({ one, cost: cost(one) }))
    .sort((a, b) => a.cost - b.cost)
    .find(({ one, cost }) => cost < Infinity && isInTheWild(body, wilds, one.position))?.one
}

module.exports = { DEEPEST, chooseQuarry, isInTheWild }
