// prismarine-physics climbs only ladders and plain vines. It takes scaffolding for a solid frame, and from 1.21 on it
// forgets that an open trapdoor carries on the ladder under it.

/**
 * @typedef {{type: number, shapes: number[][], position: Vec3, getProperties(): Record<string, unknown>}} Block
 * @typedef {{getBlock: (point: Vec3) => Block | null}} Blocks
 * @typedef {{pos: Vec3, control: Record<string, boolean>}} PlayerState
 */

const VINES = /^(cave|twisting|weeping)_vines/
const SCAFFOLD_FLOOR = [[0, 0, 0, 1, 0.125, 1]]
const ABOVE_MARGIN = 1e-5

/**
 * Scaffolding bears whoever is above it and does not sneak. Where it hangs, it also has a floor.
 * @type {(block: Block, feetY: number, isSneaking: boolean) => number[][]}
 */
function scaffoldingShapes(block, feetY, isSneaking) {
  const height = feetY - block.position.y + ABOVE_MARGIN
  if (height > 1 && !isSneaking) return block.shapes
  const { bottom, distance } = block.getProperties()
  return bottom && Number(distance) > 0 && height > 0 ? SCAFFOLD_FLOOR : []
}

/** @param {Bot} bot */
function climbAsVanilla(bot) {
  const { blocksArray, blocksByName } = bot.registry
  const [ladder, scaffolding] = [blocksByName.ladder.id, blocksByName.scaffolding.id]
  /** @type {('vine' | 'trapdoor' | undefined)[]} */
  const kinds = []
  for (const { id, name } of blocksArray) {
    kinds[id] = VINES.test(name) ? 'vine' : name.endsWith('_trapdoor') ? 'trapdoor' : undefined
  }

  /** @type {(trapdoor: Block, world: Blocks) => boolean} */
  function carriesOnLadder(trapdoor, world) {
    const { open, facing } = trapdoor.getProperties()
    const below = world.getBlock(trapdoor.position.offset(0, -1, 0))
    return open === true && below?.type === ladder && below.getProperties().facing === facing
  }

  bot.once('inject_allowed', () => {
    const physics = /** @type {{simulatePlayer(state: PlayerState, world: Blocks): unknown}} */ (
      /** @type {unknown} */ (bot.physics)
    )
    const simulate = physics.simulatePlayer
    physics.simulatePlayer = (state, world) => {
      const { pos, control } = state
      const [feetY, isSneaking] = [pos.y, control.sneak]
      // A sneaking player holds on to a ladder, but sinks through scaffolding.
      if (isSneaking && world.getBlock(pos)?.type === scaffolding) state.control = { ...control, sneak: false }
      /** @param {Vec3} point */
      function getBlock(point) {
        // Each look-up makes a new block, which can be changed.
        const block = world.getBlock(point)
        if (!block) return block
        const kind = kinds[block.type]
        if (block.type === scaffolding) block.shapes = scaffoldingShapes(block, feetY, isSneaking)
        else if (kind === 'vine' || (kind && carriesOnLadder(block, world))) block.type = ladder
        return block
      }
      return simulate(state, { getBlock })
    }
  })
}

module.exports = { climbAsVanilla }
