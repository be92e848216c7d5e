// Shows each entity to the players who hold its chunk, and keeps them up to date at vanilla's pace.

const { data } = require('../game')
const { chunkKeyAt } = require('../geometry')
const { FIRST_ARMOUR, OFF_HAND } = require('../inventory/inventory')
const { toWire } = require('../inventory/stacks')

/**
 * @typedef {import('../world').Entity} Entity
 * @typedef {import('../world').World} World
 * @typedef {import('../player').Player} Player
 *
 * @typedef {object} Shown what an entity's viewers were last told
 * @property {import('vec3').Vec3} position in the protocol's steps
 * @property {number} yaw
 * @property {number} pitch
 * @property {unknown} looks changes whenever the metadata does
 * @property {import('../inventory/stacks').Held[]} equipment
 */

const STEPS_PER_BLOCK = 4096
const TICKS_BETWEEN_MOVES = { player: 2, item: 20 }
const [SNEAKING, SPRINTING, INVISIBLE] = [0x02, 0x08, 0x20]
const [STANDING_POSE, SNEAKING_POSE] = [0, 5]
const [SWING_MAIN_HAND, SWING_OFF_HAND] = [0, 3]

/** @param {number} degrees */
const angleByte = (degrees) => (Math.floor((degrees * 256) / 360) << 24) >> 24

/** @param {Player} player */
const flagsOf = ({ sneaking, sprinting, gameMode }) =>
  (sneaking ? SNEAKING : 0) | (sprinting ? SPRINTING : 0) | (gameMode === 'spectator' ? INVISIBLE : 0)

/** @type {(entity: Entity) => Shown} */
const snapshot = (entity) => ({
  position: entity.position.scaled(STEPS_PER_BLOCK).round(),
  yaw: angleByte(entity.yaw),
  pitch: angleByte(entity.pitch),
  looks: entity.type === 'item' ? entity.stack : flagsOf(entity),
  equipment:
    entity.type === 'item'
      ? []
      : [
          entity.inventory.held,
          entity.inventory.slots[OFF_HAND],
          ...entity.inventory.slots.slice(FIRST_ARMOUR, OFF_HAND),
        ],
})

/** @param {Entity} entity */
function metadataOf(entity) {
  const metadata =
    entity.type === 'item'
      ? [{ key: 8, type: 'item_stack', value: toWire(entity.stack) }]
      : [
          { key: 0, type: 'byte', value: flagsOf(entity) },
          { key: 6, type: 'pose', value: entity.sneaking ? SNEAKING_POSE : STANDING_POSE },
        ]
  return { entityId: entity.id, metadata }
}

/** @param {Entity} entity */
const velocityOf = (entity) => (entity.type === 'item' ? entity.velocity.scaled(8000).round() : { x: 0, y: 0, z: 0 })

/** @type {(entity: Entity, shown: Shown) => object} */
const equipmentOf = (entity, { equipment }) => ({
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
    objectData: 0,
    velocity: velocityOf(entity),
  })
  viewer.send('entity_metadata', metadataOf(entity))
  if (shown.equipment.some(Boolean)) viewer.send('entity_equipment', equipmentOf(entity, shown))
  viewer.send('bundle_delimiter', {})
}

/**
 * @param {World} world
 * @param {Entity} entity
 * @param {Shown} before
 * @param {Shown} now
 */
function sendChanges(world, entity, before, now) {
  const { id: entityId, onGround, viewers } = entity
  const { x: dX, y: dY, z: dZ } = now.position.minus(before.position)
  const longestStep = Math.max(Math.abs(dX), Math.abs(dY), Math.abs(dZ))
  if (longestStep > 0x7fff) {
    const place = { ...now.position.scaled(1 / STEPS_PER_BLOCK), yaw: entity.yaw, pitch: entity.pitch }
    world.broadcast('sync_entity_position', { entityId, ...place, dx: 0, dy: 0, dz: 0, onGround }, viewers)
  } else if (longestStep > 0 || now.yaw !== before.yaw || now.pitch !== before.pitch) {
    world.broadcast('entity_move_look', { entityId, dX, dY, dZ, yaw: now.yaw, pitch: now.pitch, onGround }, viewers)
  }
  if (entity.type === 'item' && longestStep > 0) {
    world.broadcast('entity_velocity', { entityId, velocity: velocityOf(entity) }, viewers)
  }
  if (now.yaw !== before.yaw) world.broadcast('entity_head_rotation', { entityId, headYaw: now.yaw }, viewers)
  if (now.looks !== before.looks) world.broadcast('entity_metadata', metadataOf(entity), viewers)
  if (now.equipment.some((stack, slot) => stack !== before.equipment[slot])) {
    world.broadcast('entity_equipment', equipmentOf(entity, now), viewers)
  }
}

/** @type {import('../host').Plugin} */
module.exports = (world) => {
  /** @type {WeakMap<Entity, Shown>} */
  const shownAs = new WeakMap()

  /** @param {Entity} entity */
  function track(entity) {
    let shown = shownAs.get(entity) ?? snapshot(entity)
    const isUrgent = entity.type === 'item' && (entity.jolted || entity.stack !== shown.looks)
    if (isUrgent || (world.age + entity.id) % TICKS_BETWEEN_MOVES[entity.type] === 0) {
      const now = snapshot(entity)
      sendChanges(world, entity, shown, now)
      shown = now
      if (entity.type === 'item') entity.jolted = false
    }
    shownAs.set(entity, shown)

    const chunk = chunkKeyAt(entity.position)
    for (const player of world.players) {
      const sees = player !== entity && player.chunks.has(chunk)
      if (sees && !entity.viewers.has(player)) {
        entity.viewers.add(player)
        show(player, entity, shown)
      } else if (!sees && entity.viewers.delete(player)) {
        player.send('entity_destroy', { entityIds: [entity.id] })
      }
    }
  }

  world.on('tick', () => world.entities.forEach(track))
  world.on('remove', (entity) => world.broadcast('entity_destroy', { entityIds: [entity.id] }, entity.viewers))
  world.on('leave', (player) => {
    for (const entity of world.entities) entity.viewers.delete(player)
  })
  world.on('join', (player) => {
    player.on('arm_animation', ({ hand }) => {
      const animation = hand === 0 ? SWING_MAIN_HAND : SWING_OFF_HAND
      world.broadcast('animation', { entityId: player.id, animation }, player.viewers)
    })
  })
}
