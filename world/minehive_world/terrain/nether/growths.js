// What grows from the Nether's floor and ceiling, measured from the block where it starts.

const { blockState } = require('../block-states')
const { wholeBetween } = require('../random')

/** @typedef {{dx: number, dy: number, dz: number, id: number}} Part */

/** How far any of them reaches sideways. */
const GROWTH_RADIUS = 2
const CAPS = { crimson: 'nether_wart_block', warped: 'warped_wart_block' }
const idOf = (/** @type {string} */ name) => blockState(name).id

/** @type {(kind: 'crimson' | 'warped', random: Random) => Part[]} */
function hugeFungus(kind, random) {
  const height = wholeBetween(random, 5, 9)
  const parts = Array.from({ length: height }, (_, dy) => ({ dx: 0, dy, dz: 0, id: idOf(`${kind}_stem`) }))
  for (const [layer, radius] of [1, GROWTH_RADIUS, GROWTH_RADIUS].entries()) {
    for (let dx = -radius; dx <= radius; dx++) {
      for (let dz = -radius; dz <= radius; dz++) {
        const isRim = Math.max(Math.abs(dx), Math.abs(dz)) === radius
        if (layer === 2 && !isRim) continue
        const dy = height - layer
        parts.push({ dx, dy, dz, id: idOf(random() < 0.05 ? 'shroomlight' : CAPS[kind]) })
        if (layer === 2 && kind === 'crimson' && random() < 0.1)
          parts.push({ dx, dy: dy - 1, dz, id: idOf('weeping_vines') })
      }
    }
  }
  return parts
}

/** @type {(random: Random) => Part[]} */
function glowstoneCluster(random) {
  const parts = []
  for (let dx = -GROWTH_RADIUS; dx <= GROWTH_RADIUS; dx++) {
    for (let dz = -GROWTH_RADIUS; dz <= GROWTH_RADIUS; dz++) {
      const length = wholeBetween(random, 3, 5) - 1.5 * (Math.abs(dx) + Math.abs(dz))
      for (let dy = 2; length > 0 && dy > -length; dy--) parts.push({ dx, dy, dz, id: idOf('glowstone') })
    }
  }
  return parts
}

module.exports = { GROWTH_RADIUS, hugeFungus, glowstoneCluster }
