const { data } = require('../game')
const { OFF_HAND } = require('../inventory/inventory')
const { toWire } = require('../inventory/stacks')
const { FULL_AIR } = require('../living/living')
const { toNbt } = require('./text')

/** @typedef {Record<string, unknown>} Looks an entity's metadata by name */

const [BURNING, SNEAKING, SPRINTING, INVISIBLE] = [0x01, 0x02, 0x08, 0x20]
const [STANDING_POSE, SLEEPING_POSE, SNEAKING_POSE, DYING_POSE] = [0, 2, 5, 7]
const [USING_ITEM, IN_OFF_HAND] = [1, 2]
const [NO_AI, AGGRESSIVE] = [1, 4]
const SHEARED = 0x10
const CRITICAL = 1

/** @param {string} numbers as text, so that a change can be told by comparing */
function villagerData(numbers) {
  const [villagerType, villagerProfession, level] = numbers.split(' ').map(Number)
  return { villagerType, villagerProfession, level }
}

/** @type {Record<string, {type: string, usual: unknown, encode?: (value: any) => unknown}>} */
const FIELDS = {
  shared_flags: { type: 'byte', usual: 0 },
  air_supply: { type: 'int', usual: FULL_AIR },
  custom_name: { type: 'optional_component', usual: '', encode: toNbt },
  pose: { type: 'pose', usual: STANDING_POSE },
  living_entity_flags: { type: 'byte', usual: 0 },
  health: { type: 'float', usual: 1 },
  sleeping_pos: { type: 'optional_block_pos', usual: null },
  mob_flags: { type: 'byte', usual: 0 },
  baby: { type: 'boolean', usual: false },
  wool: { type: 'byte', usual: 0 },
  swell_dir: { type: 'int', usual: -1 },
  drowned_conversion: { type: 'boolean', usual: false },
  flags: { type: 'byte', usual: 0 },
  using_item: { type: 'boolean', usual: false },
  carry_state: { type: 'optional_block_state', usual: 0 },
  creepy: { type: 'boolean', usual: false },
  stared_at: { type: 'boolean', usual: false },
  size: { type: 'int', usual: 1 },
  in_ground: { type: 'boolean', usual: false },
  item_stack: { type: 'item_stack', usual: undefined, encode: toWire },
  biting: { type: 'boolean', usual: false },
  villager_data: { type: 'villager_data', usual: '', encode: villagerData },
  hurt: { type: 'int', usual: 0 },
  hurtdir: { type: 'int', usual: 1 },
  damage: { type: 'float', usual: 0 },
  paddle_left: { type: 'boolean', usual: false },
  paddle_right: { type: 'boolean', usual: false },
  item: { type: 'item_stack', usual: null, encode: toWire },
}

/** @type {(entity: Entity) => Looks} */
function looksOf(entity) {
  if (entity.kind === 'item') return { item: entity.stack }
  if (entity.kind === 'falling_block') return {}
  if (entity.kind === 'projectile') {
    const { load, stuckTicks } = entity
    if (entity.type === 'fishing_bobber') return { biting: Boolean(load.isBiting) }
    return { flags: load.isCritical ? CRITICAL : 0, in_ground: stuckTicks !== null, item_stack: load.stack }
  }
  if (entity.kind === 'boat') {
    const { rockingTicks, rockingSide, damage, paddles } = entity
    return { hurt: rockingTicks, hurtdir: rockingSide, damage, paddle_left: paddles.left, paddle_right: paddles.right }
  }
  const burning = entity.fireTicks > 0 ? BURNING : 0
  if (entity.kind === 'player') {
    const { sneaking, sprinting, gameMode, using, bed } = entity
    return {
      shared_flags:
        burning | (sneaking ? SNEAKING : 0) | (sprinting ? SPRINTING : 0) | (gameMode === 'spectator' ? INVISIBLE : 0),
      air_supply: entity.air,
      pose: bed ? SLEEPING_POSE : sneaking ? SNEAKING_POSE : STANDING_POSE,
      living_entity_flags: using ? USING_ITEM | (using.slot === OFF_HAND ? IN_OFF_HAND : 0) : 0,
      health: entity.health,
      sleeping_pos: bed,
    }
  }
  const { noAi, customName, colour, sheared } = entity.traits
  return {
    shared_flags: burning,
    air_supply: entity.air,
    custom_name: customName,
    pose: entity.isAlive ? STANDING_POSE : DYING_POSE,
    health: entity.health,
    mob_flags: (noAi ? NO_AI : 0) | (entity.isAggressive ? AGGRESSIVE : 0),
    baby: entity.isBaby,
    wool: colour | (sheared ? SHEARED : 0),
    ...entity.mind.looks?.(),
  }
}

/**
 * The entries that differ from what was sent before. As in vanilla, a value that was always the usual is never sent.
 * @param {Entity} entity
 * @param {Looks} now
 * @param {Looks} [before]
 */
function changedMetadata(entity, now, before) {
  const entries = []
  for (const name in now) {
    const { type, usual, encode } = FIELDS[name]
    if (now[name] === (before ? before[name] : usual)) continue
    const key = data.entitiesByName[entity.type].metadataKeys?.indexOf(name) ?? -1
    if (key >= 0) entries.push({ key, type, value: encode ? encode(now[name]) : now[name] })
  }
  return entries
}

module.exports = { looksOf, changedMetadata }
