// The blocks as a moving player meets them.

const { overlap, shifted } = require('../geometry')

/**
 * @typedef {Pick<Terrain, 'block'>} Blocks
 * @typedef {{feetY: number, sneaking: boolean}} Walker
 */

/** @type {Record<string, number>} how far these stand off the middle of their block, at most */
const MOST_OFFSET = { bamboo: 0.25, pointed_dripstone: 0.125 }
const SCAFFOLD_FLOOR = [0, 0, 0, 1, 0.125, 1]
const ABOVE_MARGIN = 1e-5

/**
 * The game data has these shapes as they are in column 0, 0, where they stand as far north-west as they can.
 * @type {(x: number, z: number, most: number) => number[]} from there to where they stand in this column
 */
function offsetAt(x, z, most) {
  const mixed = BigInt(Math.imul(x, 3129871)) ^ (BigInt(z) * 116129781n)
  const seed = Number(BigInt.asUintN(12, (mixed * mixed * 42317861n + mixed * 11n) >> 16n))
  const [east, south] = [seed & 15, seed >> 8].map((draw) => (Math.fround(draw / 15) - 0.5) / 2)
  return [east, -most, south].map((offset) => Math.max(-most, Math.min(most, offset)) + most)
}

/** @type {(terrain: Blocks, x: number, y: number, z: number, walker: Walker) => Box[]} within the block */
function shapeAt(terrain, x, y, z, { feetY, sneaking }) {
  const { name, shapes, properties } = terrain.block(x, y, z)
  if (name in MOST_OFFSET) return shapes.map((box) => shifted(box, offsetAt(x, z, MOST_OFFSET[name])))
  if (name !== 'scaffolding' || (feetY > y + 1 - ABOVE_MARGIN && !sneaking)) return shapes
  const hasFloor = properties.bottom === 'true' && properties.distance !== '0'
  return hasFloor && feetY > y - ABOVE_MARGIN ? [SCAFFOLD_FLOOR] : []
}

/**
 * The collision shape of each block that reaches into a space.
 * @type {(terrain: Blocks, space: Box, walker: Walker) => Box[][]}
 */
function shapesIn(terrain, space, walker) {
  const [lowX, lowY, lowZ, highX, highY, highZ] = space.map(Math.floor)
  const found = []
  // Fences reach up into the block above them.
  for (let y = lowY - 1; y <= highY; y++) {
    for (let z = lowZ; z <= highZ; z++) {
      for (let x = lowX; x <= highX; x++) {
        if (terrain.block(x, y, z).shapes.length === 0) continue
        const shape = shapeAt(terrain, x, y, z, walker).map((box) => shifted(box, [x, y, z]))
        if (shape.some((box) => overlap(box, space))) found.push(shape)
      }
    }
  }
  return found
}

/** @type {(terrain: Blocks, space: Box) => boolean} */
function isAllAir(terrain, space) {
  const [lowX, lowY, lowZ, highX, highY, highZ] = space.map(Math.floor)
  for (let y = lowY; y <= highY; y++) {
    for (let z = lowZ; z <= highZ; z++) {
      for (let x = lowX; x <= highX; x++) if (!terrain.block(x, y, z).isAir) return false
    }
  }
  return true
}

module.exports = { shapesIn, isAllAir }
