const { blast } = require('../mobs/explosion')
const { toNbt, translated } = require('../protocol/text')
const { AIR, withProperties } = require('../terrain/block-states')
const { placeBeside } = require('../terrain/spawn')
const { otherPart } = require('./joints')

const WAKE_UP = 2
const BLAST = { power: 5, damageType: 'bad_respawn_point', lightsFires: true }

/** @type {(a: Vec3, block: Vec3, sideways: number, vertically: number) => boolean} */
function isWithin(a, block, sideways, vertically) {
  const { x, y, z } = a.minus(block.offset(0.5, 0, 0.5)).abs()
  return x <= sideways && z <= sideways && y <= vertically
}

/** @type {(terrain: Terrain, head: Vec3, occupied: boolean) => void} */
function setOccupied(terrain, head, occupied) {
  for (const position of [head, otherPart(terrain.blockAt(head), head) ?? head]) {
    const block = terrain.blockAt(position)
    if (block.name.endsWith('_bed')) terrain.setBlock(position, withProperties(block, { occupied: String(occupied) }))
  }
}

/** @type {(player: Player, head: Vec3, parts: Vec3[]) => string | null} the reason why not, if there is one */
function trySleep(player, head, parts) {
  const { world } = player
  if ([...world.players].some(({ bed }) => bed?.equals(head))) return 'occupied'
  if (!parts.some((part) => isWithin(player.position, part, 3, 2))) return 'too_far_away'
  if (parts.some((part) => world.terrain.blockAt(part.offset(0, 1, 0)).opaque)) return 'obstructed'
  if (String(player.home?.position) !== String(head.toArray()))
    world.announce(translated('block.minecraft.set_spawn'), [player])
  player.home = { position: head.toArray(), isBed: true }
  if (world.sky.isDay) return 'no_sleep'
  const isNear = (/** @type {Mob} */ mob) =>
    mob.species.isMonster && !mob.species.letsSleep && isWithin(mob.position, head, 8, 5)
  if (player.isMortal && [...world.mobs].some(isNear)) return 'not_safe'
  setOccupied(world.terrain, head, true)
  player.teleport(head.offset(0.5, 0.6875, 0.5))
  player.bed = head
  player.asleepSince = world.age
  return null
}

/** @type {(player: Player, position: Vec3) => boolean} whether the block is a bed */
function useBed(player, position) {
  const { terrain } = player.world
  const block = terrain.blockAt(position)
  const other = block.name.endsWith('_bed') && otherPart(block, position)
  if (!other) return false
  const head = block.properties.part === 'head' ? position : other
  if (player.world.dimension.isHot) {
    for (const part of [position, other]) terrain.setBlock(part, AIR)
    blast(player.world, head.offset(0.5, 0.5, 0.5), BLAST)
    return true
  }
  const refusal = !player.bed && terrain.blockAt(head).name === block.name && trySleep(player, head, [position, other])
  if (refusal)
    player.send('system_chat', { content: toNbt(translated(`block.minecraft.bed.${refusal}`)), isActionBar: true })
  return true
}

/** @param {Player} player */
function wake(player) {
  const { world, bed } = player
  if (!bed) return
  player.bed = null
  setOccupied(world.terrain, bed, false)
  world.broadcast('animation', { entityId: player.id, animation: WAKE_UP }, player.audience)
  if (player.position.floored().equals(bed)) player.teleport(placeBeside(world.terrain, bed) ?? player.position)
}

module.exports = { useBed, wake }
