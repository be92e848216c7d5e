const { Vec3 } = require('vec3')
const { MAX_Y, MIN_Y, data } = require('../game')
const { FACES, overlap, shifted } = require('../geometry')
const { OFF_HAND } = require('../inventory/inventory')
const { openBlockWindow } = require('../inventory/opening')
const { withCount } = require('../inventory/stacks')
const { blockState } = require('../terrain/block-states')
const { canStand } = require('../terrain/support')

/**
 * @typedef {import('../player').Player} Player
 * @typedef {{clicked: Vec3, face: (typeof FACES)[number], height: number, hand: number}} Use
 */

const REPLACEABLE = /^((cave_|void_)?air|water|lava|short_grass|fern|dead_bush|seagrass|vine|snow|fire)$/
/** Blocks of two parts, and wheat, whose item is not what plants it. */
const UNPLACEABLE = /(_door|_bed|^wheat|^tall_grass|^large_fern|^sunflower|^lilac|^rose_bush|^peony)$/
const COMPASS = ['south', 'west', 'north', 'east']

/**
 * The block that an item becomes, turned as the click asks.
 * @param {string} item
 * @param {Use} use
 * @param {{yaw: number, inWater: boolean}} circumstances
 */
function placedState(item, { face, height }, { yaw, inWater }) {
  if (item.endsWith('torch') && face.axis !== 'y')
    return blockState(item.replace('torch', 'wall_torch'), { facing: face.name })
  const looking = Math.round(yaw / 90)
  const facesAway = /_(stairs|fence_gate)$/.test(item)
  const half = face.name === 'down' || (face.name !== 'up' && height > 0.5) ? 'top' : 'bottom'
  return blockState(item, {
    axis: face.axis,
    facing: item === 'ladder' ? face.name : COMPASS[(looking + (facesAway ? 0 : 2)) & 3],
    half,
    type: half,
    persistent: 'true',
    waterlogged: String(inWater),
  })
}

/**
 * @param {Player} player
 * @param {Use} use
 */
function place(player, use) {
  const { inventory, world } = player
  const { terrain } = world
  const slot = use.hand === 0 ? inventory.selected : OFF_HAND
  const stack = inventory.slots[slot]
  if (!stack || !player.mayBuild || !data.blocksByName[stack.name] || UNPLACEABLE.test(stack.name)) return
  const position = REPLACEABLE.test(terrain.blockAt(use.clicked).name) ? use.clicked : use.clicked.plus(use.face.step)
  const old = terrain.blockAt(position)
  if (position.y < MIN_Y || position.y > MAX_Y || !REPLACEABLE.test(old.name)) return

  const block = placedState(stack.name, use, { yaw: player.yaw, inWater: old.name === 'water' })
  const shapes = block.shapes.map((shape) => shifted(shape, position.toArray()))
  const isInTheWay = (/** @type {Player} */ other) =>
    other.gameMode !== 'spectator' && shapes.some((shape) => overlap(shape, other.box))
  if ([...world.players].some(isInTheWay) || !canStand(block, position, terrain)) return
  if (terrain.setBlock(position, block) && player.gameMode !== 'creative') {
    inventory.slots[slot] = withCount(stack, stack.count - 1)
  }
}

/**
 * @param {Player} player
 * @param {Use} use
 */
function useBlock(player, use) {
  if (!player.canReach(use.clicked, 1)) return
  // Sneaking with something in hand builds against a block instead of opening it.
  const wantsToBuild = player.sneaking && (player.inventory.held || player.inventory.slots[OFF_HAND])
  if (wantsToBuild || use.hand !== 0 || !openBlockWindow(player, use.clicked)) place(player, use)
}

/** @type {import('../host').Plugin} */
module.exports = (world) => {
  world.on('join', (player) => {
    player.on('block_place', ({ location, direction, cursorY, hand, sequence }) => {
      const clicked = new Vec3(location.x, location.y, location.z)
      const face = FACES[direction]
      if (face) {
        useBlock(player, { clicked, face, height: cursorY, hand })
        // Vanilla reports both blocks whether or not anything happened.
        player.sendTrueBlock(clicked)
        player.sendTrueBlock(clicked.plus(face.step))
        world.emit('flush')
      }
      player.send('acknowledge_player_digging', { sequenceId: sequence })
    })
  })
}
