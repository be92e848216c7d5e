const { Vec3 } = require('vec3')
const { useBed } = require('../blocks/beds')
const { swing } = require('../blocks/doors')
const { addsTo, placedBlocks } = require('../blocks/placement')
const { MAX_Y, MIN_Y } = require('../game')
const { FACES, overlap, shifted } = require('../geometry')
const { OFF_HAND } = require('../inventory/inventory')
const { openBlockWindow } = require('../inventory/opening')
const { canStand } = require('../terrain/support')
const { clickBlock } = require('../uses')

/** @typedef {import('../blocks/placement').Use} Use */

/** From the middle of the clicked block, along each axis. */
const FARTHEST_CURSOR = 1.0000001

/** @type {(world: World, part: ReturnType<typeof placedBlocks>[number]) => boolean} */
function hasRoom({ terrain, players, mobs, boats }, { position, block }) {
  const isFree = terrain.blockAt(position).isReplaceable || addsTo(terrain.blockAt(position), block)
  if (position.y < MIN_Y || position.y > MAX_Y || !isFree) return false
  const shapes = block.shapes.map((shape) => shifted(shape, position.toArray()))
  const bodies = [...[...players].filter(({ gameMode }) => gameMode !== 'spectator'), ...mobs, ...boats]
  const isInTheWay =
    block.name !== 'scaffolding' && bodies.some((body) => shapes.some((shape) => overlap(shape, body.box)))
  return !isInTheWay && canStand(block, position, terrain)
}

/** @type {(player: Player, item: string, use: Use) => boolean} whether the item was used up */
function place(player, item, use) {
  const { world } = player
  const parts = placedBlocks(player, item, use)
  if (!parts.every((part) => hasRoom(world, part))) return false
  return parts.filter((part) => world.terrain.setBlock(part.position, part.block)).length > 0
}

/** @type {(player: Player, use: Use) => void} */
function useItemOn(player, use) {
  const stack = player.inventory.slots[use.slot]
  if (!stack || !player.mayBuild || clickBlock('onBlock', player, use)) return
  if (place(player, stack.name, use)) player.spend(use.slot)
}

/** @type {(player: Player, use: Use) => void} */
function useBlock(player, use) {
  const { clicked, slot } = use
  if (!player.isAlive || player.awaitedTeleport !== null || player.world.protects(clicked, player)) return
  // Sneaking with something in hand builds against a block instead of working it.
  const wantsToBuild = player.sneaking && (player.inventory.held || player.inventory.slots[OFF_HAND])
  const mayWork = !wantsToBuild && slot !== OFF_HAND
  if (mayWork && openBlockWindow(player, clicked)) return
  const works = () => swing(player, clicked) || useBed(player, clicked) || clickBlock('ofBlock', player, use)
  if (mayWork && player.gameMode !== 'spectator' && works()) return
  useItemOn(player, use)
}

/** @type {Plugin} */
module.exports = (world) => {
  world.on('join', (player) => {
    player.on('block_place', ({ location, direction, cursorX, cursorY, cursorZ, hand }) => {
      const clicked = new Vec3(location.x, location.y, location.z)
      const cursor = new Vec3(cursorX, cursorY, cursorZ)
      const face = FACES[direction]
      const isOnBlock = cursor.toArray().every((part) => Math.abs(part - 0.5) < FARTHEST_CURSOR)
      if (!face || !player.hasLoaded || !player.canReach(clicked, 1) || !isOnBlock) return
      useBlock(player, { clicked, face, cursor, slot: player.slotOf(hand) })
      // Vanilla reports both blocks whether or not anything happened.
      player.sendTrueBlock(clicked)
      player.sendTrueBlock(clicked.plus(face.step))
      world.emit('flush')
    })
  })
}
