// Whoever enters a portal makes the server build one at the far end, unless one stands there already.

const { spot } = require('../../core/words')

/** By the far dimension: its blocks for one here, how far off a portal that stands is used, and a new one's heights. */
const FAR_SIDES = {
  the_nether: { scale: 1 / 8, search: 16, lowest: 0, highest: 127 },
  overworld: { scale: 8, search: 128, lowest: -64, highest: 319 },
}
/** A new portal starts up to 16 blocks from where the traveller would arrive, and its frame reaches further. */
const SPREAD = 19
/** The way back from the furthest portal that the server would use in the Nether ends this far from home. */
const FURTHEST_RETURN = 8 * 17

/** @typedef {keyof typeof FAR_SIDES} Side */

/** @type {(cell: Point, to: Side) => Point} */
function counterpart({ x, y, z }, to) {
  const { scale } = FAR_SIDES[to]
  return { x: Math.floor((x + 0.5) * scale), y, z: Math.floor((z + 0.5) * scale) }
}

/** @type {(cell: Point, to: Side, portals: Point[]) => Point[]} those of the portals there that it may lead to */
function farEnds(cell, to, portals) {
  const aim = counterpart(cell, to)
  return portals.filter(({ x, z }) => Math.max(Math.abs(x - aim.x), Math.abs(z - aim.z)) <= FAR_SIDES[to].search)
}

/** @type {(area: Orders.Area, place: Point, margin: number) => boolean} seen from above */
const reaches = ({ low, high }, { x, z }, margin) =>
  x >= low.x - margin && x <= high.x + margin && z >= low.z - margin && z <= high.z + margin

/** @type {(areas: Orders.Area[], side: Side) => Orders.Area[]} those that a new portal there must stay out of */
const barringIn = (areas, side) =>
  areas.filter(
    ({ kind, dimension, low, high }) =>
      (kind === 'keep_out' || kind === 'protected') &&
      (dimension ?? side) === side &&
      high.y >= FAR_SIDES[side].lowest &&
      low.y <= FAR_SIDES[side].highest,
  )

/** @param {Orders.Area} area */
const named = ({ kind, low, high }) => `the ${kind} area from ${spot(low)} to ${spot(high)}`

/**
 * @param {Orders.Area[]} areas of all dimensions
 * @param {Point} cell of a portal here
 * @param {Side} to
 * @param {Point[]} portals that are known to stand there
 * @returns {string | null} why a bot must not enter it, as words that follow "it"
 */
function againstFarEnd(areas, cell, to, portals) {
  const [aim, ends] = [counterpart(cell, to), farEnds(cell, to, portals)]
  if (ends.length > 0) {
    /** @param {Orders.Area} area */
    const holdsAnEnd = (area) =>
      ends.some((end) => reaches(area, end, 0) && end.y >= area.low.y && end.y <= area.high.y)
    const barred = barringIn(areas, to).find((area) => area.kind === 'keep_out' && holdsAnEnd(area))
    return barred ? `leads into ${named(barred)} in ${to}` : null
  }
  const barring = barringIn(areas, to).find((area) => reaches(area, aim, SPREAD))
  if (barring) {
    const hint = barring.dimension ? '' : ', where that area holds too unless it is given a --dimension'
    return `could make a portal in ${named(barring)} in ${to}${hint}`
  }
  const workplaces = areas.filter(({ kind }) => kind === 'work')
  const isAtWork = workplaces.some((area) => (area.dimension ?? to) === to && reaches(area, aim, -SPREAD))
  return workplaces.length === 0 || isAtWork
    ? null
    : `could make a portal outside the work areas, within ${SPREAD} blocks of ${spot(aim)} in ${to}`
}

/**
 * A portal at the very edge of the server's search in the Nether leads back to just beyond the reach of the one at
 * home, and the server then makes another there.
 * @param {Orders.Area[]} areas of all dimensions
 * @param {Point} cell of a portal in the overworld
 * @param {Point[]} portals that are known to stand in the Nether
 * @returns {string | null} why a bot that enters it might not be free to come back, as words that follow "it"
 */
function againstWayBack(areas, cell, portals) {
  const ends = farEnds(cell, 'the_nether', portals)
  if (ends.length > 0 && ends.every((end) => farEnds(end, 'overworld', [cell]).length > 0)) return null
  const safe = FAR_SIDES.overworld.search - SPREAD
  /** @param {Orders.Area} area */
  const isInDoubt = (area) =>
    ends.length > 0
      ? ends.some((end) => reaches(area, counterpart(end, 'overworld'), SPREAD))
      : reaches(area, cell, FURTHEST_RETURN + SPREAD) &&
        Math.max(cell.x - area.low.x, area.high.x - cell.x, cell.z - area.low.z, area.high.z - cell.z) >= safe
  const barring = barringIn(areas, 'overworld').find(isInDoubt)
  if (!barring) return null
  const hint = ends.length > 0 ? '' : ', unless a bot has seen its far end, as after !usePortal'
  return `could make a second portal on the way back, in ${named(barring)}${hint}`
}

module.exports = { againstFarEnd, againstWayBack, farEnds }
