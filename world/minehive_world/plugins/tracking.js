// Shows each entity to the players who hold its chunk, and keeps them up to date at vanilla's pace.

const { Vec3 } = require('vec3')
const { CORPSE_TICKS, data } = require('../game')
const { changedMetadata, looksOf } = require('../protocol/metadata')
const { chunkKeyAt } = require('../geometry')
const { FIRST_ARMOUR, OFF_HAND } = require('../inventory/inventory')
const { toWire } = require('../inventory/stacks')

/**
 * @typedef {object} Shown what an entity's viewers were last told
 * @property {Vec3} position in the protocol's steps
 * @property {number} yaw
 * @property {number} pitch
 * @property {import('../protocol/metadata').Looks} looks
 * @property {Held[]} equipment
 */

const STEPS_PER_BLOCK = 4096
const TICKS_BETWEEN_MOVES = { player: 2, mob: 3, item: 20, falling_block: 20, projectile: 20, boat: 3 }
/** @type {Record<string, number | undefined>} */
const QUICKER = { potion: 10, fishing_bobber: 5 }
const FASTEST = new Vec3(3.9, 3.9, 3.9)
const [SWING_MAIN_HAND, SWING_OFF_HAND] = [0, 3]

/** @param {number} degrees */
const angleByte = (degrees) => (Math.floor((degrees * 256) / 360) << 24) >> 24

/** @param {Entity} entity */
const placeOf = (entity) => ({
  position: entity.position.scaled(STEPS_PER_BLOCK).round(),
  yaw: angleByte(entity.yaw),
  pitch: angleByte(entity.pitch),
})

/** @param {Entity} entity */
function equipmentOf(entity) {
  if (!('inventory' in entity)) return []
  const { held, slots } = entity.inventory
  return [held, slots[OFF_HAND], ...slots.slice(FIRST_ARMOUR, OFF_HAND)]
}

/** @param {Entity} entity */
const audienceOf = (entity) => (entity.kind === 'player' ? entity.audience : entity.viewers)

/** @param {Entity} entity */
const velocityOf = (entity) => entity.velocity.min(FASTEST).max(FASTEST.scaled(-1)).scaled(8000).round()

/** @param {Entity} entity */
function objectDataOf(entity) {
  if (entity.kind === 'projectile') return entity.owner?.id ?? 0
  return entity.kind === 'falling_block' ? entity.block.id : 0
}

/** @type {(entity: Entity, shown: Shown) => object} */
const equipmentPacket = (entity, { equipment }) => ({
  entityId: entity.id,
  equipments: equipment.map((stack, slot) => ({ slot, item: toWire(stack) })),
})

/**
 * @param {Player} viewer
 * @param {Entity} entity
 * @param {Shown} shown
 */
function show(viewer, entity, shown) {
  viewer.send('bundle_delimiter', {})
  viewer.send('spawn_entity', {
    entityId: entity.id,
    objectUUID: entity.uuid,
    type: data.entitiesByName[entity.type].id,
    ...shown.position.scaled(1 / STEPS_PER_BLOCK),
    pitch: shown.pitch,
    yaw: shown.yaw,
    headPitch: shown.yaw,
    objectData: objectDataOf(entity),
    velocity: velocityOf(entity),
  })
  const metadata = changedMetadata(entity, shown.looks)
  if (metadata.length > 0) viewer.send('entity_metadata', { entityId: entity.id, metadata })
  if (shown.equipment.some(Boolean)) viewer.send('entity_equipment', equipmentPacket(entity, shown))
  const boat = entity.kind === 'player' ? entity.boat : entity.kind === 'boat' ? entity : null
  if (boat?.riders.length && boat.viewers.has(viewer)) viewer.send('set_passengers', boat.seating)
  viewer.send('bundle_delimiter', {})
}

/**
 * @param {World} world
 * @param {Entity} entity
 * @param {Shown} before
 */
function sendMove(world, entity, before) {
  const now = placeOf(entity)
  // Clients are told only how a rider turns, and work out the rest from the boat.
  if (entity.kind === 'player' && entity.boat) now.position = before.position
  const { id: entityId, onGround, viewers } = entity
  const { x: dX, y: dY, z: dZ } = now.position.minus(before.position)
  const longestStep = Math.max(Math.abs(dX), Math.abs(dY), Math.abs(dZ))
  if (longestStep > 0x7fff) {
    const place = { ...now.position.scaled(1 / STEPS_PER_BLOCK), yaw: entity.yaw, pitch: entity.pitch }
    world.broadcast('sync_entity_position', { entityId, ...place, dx: 0, dy: 0, dz: 0, onGround }, viewers)
  } else if (longestStep > 0 || now.yaw !== before.yaw || now.pitch !== before.pitch) {
    world.broadcast('entity_move_look', { entityId, dX, dY, dZ, yaw: now.yaw, pitch: now.pitch, onGround }, viewers)
  }
  if (entity.jolted || (entity.kind !== 'player' && longestStep > 0)) {
    world.broadcast('entity_velocity', { entityId, velocity: velocityOf(entity) }, audienceOf(entity))
    if (entity.kind === 'player') entity.velocity = new Vec3(0, 0, 0)
    entity.jolted = false
  }
  if (now.yaw !== before.yaw) world.broadcast('entity_head_rotation', { entityId, headYaw: now.yaw }, viewers)
  Object.assign(before, now)
}

/** @type {(world: World, entity: Entity, shown: Shown) => void} */
function sendLooks(world, entity, shown) {
  const [looks, equipment] = [looksOf(entity), equipmentOf(entity)]
  const metadata = changedMetadata(entity, looks, shown.looks)
  if (metadata.length > 0) world.broadcast('entity_metadata', { entityId: entity.id, metadata }, audienceOf(entity))
  const isReequipped = equipment.some((stack, slot) => stack !== shown.equipment[slot])
  Object.assign(shown, { looks, equipment })
  if (isReequipped) world.broadcast('entity_equipment', equipmentPacket(entity, shown), entity.viewers)
}

/** @type {Plugin} */
module.exports = (world) => {
  /** @type {WeakMap<Entity, Shown>} */
  const shownAs = new WeakMap()

  /** @param {Entity} entity */
  function startShowing(entity) {
    const shown = { ...placeOf(entity), looks: looksOf(entity), equipment: equipmentOf(entity) }
    shownAs.set(entity, shown)
    if (entity.kind === 'player')
      entity.send('entity_metadata', { entityId: entity.id, metadata: changedMetadata(entity, shown.looks) })
    return shown
  }

  /** @param {Entity} entity */
  function track(entity) {
    // Herds far from everyone can outnumber all else.
    if (entity.kind === 'mob' && entity.viewers.size === 0 && !world.isTicking(entity.position)) return
    const shown = shownAs.get(entity) ?? startShowing(entity)
    const interval = QUICKER[entity.type] ?? TICKS_BETWEEN_MOVES[entity.kind]
    if (entity.jolted || (world.age + entity.id) % interval === 0) sendMove(world, entity, shown)
    sendLooks(world, entity, shown)

    const chunk = chunkKeyAt(entity.position)
    const isGone = entity.kind === 'player' && entity.diedAt !== null && world.age - entity.diedAt >= CORPSE_TICKS
    for (const player of world.players) {
      const sees = player !== entity && !isGone && player.chunks.has(chunk)
      if (sees && !entity.viewers.has(player)) {
        entity.viewers.add(player)
        show(player, entity, shown)
      } else if (!sees && entity.viewers.delete(player)) {
        player.send('entity_destroy', { entityIds: [entity.id] })
      }
    }
  }

  world.on('tick', () => world.entities.forEach(track))
  world.on('respawn', track)
  // Vanilla shows a new entity before the command is answered.
  world.on('summon', track)
  world.on('flush', () => {
    // These must be seen before the next tick, in which they may be picked up or hit something.
    for (const entity of [...world.items, ...world.projectiles, ...world.boats]) if (!shownAs.has(entity)) track(entity)
  })
  world.on('remove', (entity) => {
    world.broadcast('entity_destroy', { entityIds: [entity.id] }, entity.viewers)
    entity.viewers.clear()
    if (entity.kind !== 'player' || !world.players.has(entity)) shownAs.delete(entity)
  })
  world.on('leave', (player) => {
    const entityIds = world.entities.filter(({ viewers }) => viewers.delete(player)).map(({ id }) => id)
    if (player.isChangingDimension && entityIds.length > 0) player.send('entity_destroy', { entityIds })
  })
  world.on('join', (player) => {
    player.on('arm_animation', ({ hand }) => {
      const animation = hand === 0 ? SWING_MAIN_HAND : SWING_OFF_HAND
      world.broadcast('animation', { entityId: player.id, animation }, player.viewers)
    })
  })
}
