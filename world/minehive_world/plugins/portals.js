// Portals light, go out, and carry those who stand in them.

const { Vec3 } = require('vec3')
const { chunkKeyAt } = require('../geometry')
const { cross } = require('../portals/crossing')
const { PORTAL, light, putOutBeside } = require('../portals/frame')
const { blocksBetween } = require('../terrain/terrain')

/** @typedef {Player | Mob | DroppedItem} Traveller */

/** The ticks that a player in survival must stand in a portal. Outside it, they run back four times as fast. */
const [WAIT_TICKS, TICKS_LOST] = [80, 4]
/** The ticks outside every portal after which one can travel again. */
const COOLDOWN_TICKS = { player: 10, mob: 300, item: 300 }

/** @type {(traveller: Traveller) => Vec3 | undefined} */
function portalAround({ box, world }) {
  const [low, high] = [new Vec3(box[0], box[1], box[2]), new Vec3(box[3], box[4], box[5])]
  const cells = blocksBetween(low.offset(1e-5, 1e-5, 1e-5).floored(), high.offset(-1e-5, -1e-5, -1e-5).floored())
  for (const cell of cells) if (world.terrain.blockAt(cell).name === PORTAL) return cell
}

/** @type {Plugin} */
module.exports = (world) => {
  const { terrain, portalChunks } = world
  /** @type {WeakMap<Traveller, number>} */
  const waited = new WeakMap()

  /** @param {Traveller} traveller */
  function carry(traveller) {
    const mayGo = traveller.kind === 'item' || (traveller.isAlive && !('boat' in traveller && traveller.boat))
    const block = mayGo && portalAround(traveller)
    const ticks = waited.get(traveller) ?? 0
    if (!block) {
      if (traveller.portalCooldown > 0) traveller.portalCooldown--
      if (ticks > 0) waited.set(traveller, Math.max(0, ticks - TICKS_LOST))
    } else if (traveller.portalCooldown > 0) {
      traveller.portalCooldown = COOLDOWN_TICKS[traveller.kind]
    } else if (traveller.kind === 'player' && traveller.isMortal && ticks < WAIT_TICKS) {
      waited.set(traveller, ticks + 1)
    } else {
      waited.delete(traveller)
      traveller.portalCooldown = COOLDOWN_TICKS[traveller.kind]
      cross(traveller, block)
    }
  }

  world.on('block', (position) => {
    const { name } = terrain.blockAt(position)
    if (name === PORTAL) portalChunks.add(chunkKeyAt(position))
    else if (name === 'fire') light(terrain, position)
    else putOutBeside(terrain, position)
  })
  world.on('tick', () => {
    for (const player of [...world.players]) if (player.gameMode !== 'spectator') carry(player)
    if (portalChunks.size === 0) return
    for (const other of [...world.mobs, ...world.items]) {
      const mayBeInOne = other.portalCooldown > 0 || portalChunks.has(chunkKeyAt(other.position))
      if (mayBeInOne && world.isTicking(other.position)) carry(other)
    }
  })
}
