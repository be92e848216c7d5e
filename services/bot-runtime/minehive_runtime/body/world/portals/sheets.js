// The purple blocks of a portal, and the ground before them.

const { Vec3 } = require('vec3')
const { connected } = require('../terrain/clusters')
const { findNearest } = require('../terrain/scan')
const { FACES } = require('../terrain/sight')

const PORTAL = 'nether_portal'
const LARGEST_SHEET = 21 * 21
/** As far as a server may send the land. */
const SIGHT = 128
const MOST_FOUND = 32
const CORNERS = [-0.3, 0.3].flatMap((x) => [-0.3, 0.3].flatMap((z) => [0.01, 1.2].map((y) => new Vec3(x, y, z))))

/** @type {(terrain: Terrain, cell: Point) => boolean} */
const isPortal = (terrain, cell) => terrain.atPoint(cell).name === PORTAL

/** @type {(terrain: Terrain, cell: Point) => boolean} whether it is in a portal's lowest row */
const isThreshold = (terrain, cell) => isPortal(terrain, cell) && !isPortal(terrain, { ...cell, y: cell.y - 1 })

/** @type {(terrain: Terrain, feet: Vec3) => Vec3 | undefined} a portal's block that a player there touches */
function portalTouching(terrain, feet) {
  const corner = CORNERS.find(({ x, y, z }) => isPortal(terrain, { x: feet.x + x, y: feet.y + y, z: feet.z + z }))
  return corner && feet.plus(corner).floor()
}

/** @type {(terrain: Terrain, block: Point) => Point[]} the lowest row of that block's portal */
const thresholdOf = (terrain, block) =>
  [...connected(block, FACES, (cell) => isPortal(terrain, cell), LARGEST_SHEET).values()].filter((cell) =>
    isThreshold(terrain, cell),
  )

/** @type {(terrain: Terrain, threshold: Point, cell: Point) => boolean} whether one steps or hops in from that cell */
function isDoorstep(terrain, threshold, { x, y, z }) {
  const isBeside = Math.abs(x - threshold.x) + Math.abs(z - threshold.z) === 1
  return isBeside && (y === threshold.y || (y === threshold.y - 1 && terrain.at(x, y + 2, z).open))
}

/** @type {(task: Task) => Promise<Point[]>} blocks of their lowest rows, nearest first */
const portalsInView = (task) =>
  findNearest(task, {
    wants: ({ name }) => name === PORTAL,
    accepts: (block) => isThreshold(task.terrain, block),
    radius: SIGHT,
    limit: MOST_FOUND,
  })

module.exports = { PORTAL, isDoorstep, isPortal, portalTouching, portalsInView, thresholdOf }
