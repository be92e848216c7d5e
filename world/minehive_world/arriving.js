// What a client is told when its player enters a world: at a login, after a death, and from another dimension.

const { createHash } = require('node:crypto')
const { entryId } = require('./protocol/registries')

/** The bits that tell a client to keep its attributes and its metadata. */
const KEEP_EVERYTHING = 3

/** @param {Player} player */
const worldState = ({ gameMode, portalCooldown, world: { level, seaLevel, dimension } }) => ({
  dimension: entryId('dimension_type', dimension.name),
  name: `minecraft:${dimension.name}`,
  hashedSeed: createHash('sha256').update(level.seed).digest().readBigInt64LE(),
  gamemode: gameMode,
  previousGamemode: 255,
  isDebug: false,
  isFlat: level.flat,
  portalCooldown,
  seaLevel,
})

/** @type {(player: Player, position: Vec3) => void} */
function sendArrival(player, position) {
  const { difficulty, overworld } = player.world
  player.send('difficulty', { difficulty, difficultyLocked: false })
  player.sendAbilities()
  player.send('held_item_slot', { slot: player.inventory.selected })
  player.teleport(position)
  player.send('spawn_position', { location: overworld.terrain.land.spawn, angle: 0 })
  player.send('game_state_change', { reason: 'level_chunks_load_start', gameMode: 0 })
}

/** @type {(player: Player, to: World, position: Vec3, copyMetadata?: number) => void} */
function changeDimension(player, to, position, copyMetadata = KEEP_EVERYTHING) {
  player.isChangingDimension = true
  player.leaveDimension()
  Object.assign(player, { world: to, using: null })
  player.send('respawn', { worldState: worldState(player), copyMetadata })
  sendArrival(player, position)
  to.players.add(player)
  to.emit('permissions', player)
  to.emit('join', player)
  to.emit('flush')
}

/** @type {(entity: Entity, to: World, position: Vec3, yaw?: number, pitch?: number) => void} in any dimension */
function sendTo(entity, to, position, yaw = entity.yaw, pitch = entity.pitch) {
  if (entity.world === to) return entity.teleport(position, yaw, pitch)
  if (entity.kind === 'player') {
    entity.turn(yaw, pitch)
    return changeDimension(entity, to, position)
  }
  entity.world.remove(entity)
  entity.world = to
  entity.teleport(position, yaw, pitch)
  to.setOf(entity).add(entity)
}

module.exports = { worldState, sendArrival, changeDimension, sendTo }
