// Bamboo and dripstone stand at another spot of their block in each column. The game data has only that of column
// 0, 0, so a bot walks into them and is set back by the server, again and again.

/** @typedef {{type: number, shapes: number[][], position: Vec3}} Block */

const REACHES = { bamboo: 0.25, pointed_dripstone: 0.125 }

/**
 * @param {{x: number, z: number}} column
 * @param {number} reach how far from the middle the block may stand
 * @returns {number[]} how much further along x and z it stands than in column 0, 0
 */
function shiftIn({ x, z }, reach) {
  // The game's hash has 64 bits, but the ones that it draws on here are among the lowest 32.
  const place = Math.imul(x, 3129871) ^ Math.imul(z, 116129781)
  const hash = Math.imul(place, Math.imul(place, 42317861) + 11)
  return [16, 24].map((bit) => {
    const fromMiddle = (Math.fround(((hash >> bit) & 15) / 15) - 0.5) * 0.5
    return Math.min(2 * reach, Math.max(0, fromMiddle + reach))
  })
}

/** @param {Bot} bot */
function offsetBlocks(bot) {
  const reaches = new Map(Object.entries(REACHES).map(([name, reach]) => [bot.registry.blocksByName[name].id, reach]))

  /** @param {Block | null} block one that was made for this look-up */
  function inItsPlace(block) {
    const reach = block && reaches.get(block.type)
    if (!reach) return block
    const [dx, dz] = shiftIn(block.position, reach)
    block.shapes = block.shapes.map(([x0, y0, z0, x1, y1, z1]) => [x0 + dx, y0, z0 + dz, x1 + dx, y1, z1 + dz])
    return block
  }

  bot.once('inject_allowed', () => {
    const physics = /** @type {any} */ (bot.physics)
    const simulate = physics.simulatePlayer
    /** @type {(state: unknown, world: {getBlock: (point: unknown) => Block | null}) => unknown} */
    physics.simulatePlayer = (state, world) =>
      simulate(state, { getBlock: (/** @type {unknown} */ point) => inItsPlace(world.getBlock(point)) })
  })
}

module.exports = { offsetBlocks }
