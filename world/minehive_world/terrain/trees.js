const { blockState } = require('./block-states')
const { wholeBetween } = require('./random')

/** How far leaves reach from their trunk. */
const CROWN_RADIUS = 3

/** A crown lists the radius of each layer of leaves, from the one above the trunk downwards. */
const KINDS = {
  oak: { shortest: 4, tallest: 6, crown: [1, 1, 2, 2] },
  birch: { shortest: 5, tallest: 7, crown: [1, 1, 2, 2] },
  spruce: { shortest: 7, tallest: 8, crown: [0, 1, 0, 1, 2, 1, 2] },
  acacia: { shortest: 5, tallest: 6, crown: [1, CROWN_RADIUS] },
  jungle: { shortest: 6, tallest: 9, crown: [1, 1, 2, 2] },
  cherry: { shortest: 6, tallest: 7, crown: [1, 2, CROWN_RADIUS, 2] },
  dark_oak: { shortest: 6, tallest: 8, crown: [1, 2, CROWN_RADIUS, 2] },
  pale_oak: { shortest: 6, tallest: 8, crown: [1, 2, CROWN_RADIUS, 2] },
}

/** @typedef {keyof typeof KINDS} TreeKind */

/**
 * @param {string} name
 * @returns {name is TreeKind}
 */
const isTreeKind = (name) => Object.hasOwn(KINDS, name)

const BLOCKS = Object.fromEntries(
  Object.keys(KINDS).map((kind) => [
    kind,
    { log: blockState(`${kind}_log`).id, leaves: blockState(`${kind}_leaves`, { distance: '1' }).id },
  ]),
)

/**
 * A tree's blocks, measured from its lowest log.
 * @param {TreeKind} kind
 * @param {Random} random
 */
function growTree(kind, random) {
  const { shortest, tallest, crown } = KINDS[kind]
  const height = wholeBetween(random, shortest, tallest)
  const parts = Array.from({ length: height }, (_, dy) => ({ dx: 0, dy, dz: 0, id: BLOCKS[kind].log, isLog: true }))
  for (const [layer, radius] of crown.entries()) {
    for (let dx = -radius; dx <= radius; dx++) {
      for (let dz = -radius; dz <= radius; dz++) {
        const isCorner = radius > 0 && Math.abs(dx) === radius && Math.abs(dz) === radius
        if (isCorner && (layer === 0 || random() < 0.5)) continue
        parts.push({ dx, dy: height - layer, dz, id: BLOCKS[kind].leaves, isLog: false })
      }
    }
  }
  return parts
}

module.exports = { CROWN_RADIUS, isTreeKind, growTree }
