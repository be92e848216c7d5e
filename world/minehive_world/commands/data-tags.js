// Entities and blocks as `data get` shows them.

const { COOKING_TICKS } = require('../blocks/furnaces')
const { GAME_MODES } = require('../game')
const { FIRST_ARMOUR, OFF_HAND } = require('../inventory/inventory')
const { enchantmentsIn } = require('../inventory/stacks')
const { tag } = require('./snbt')

/** @typedef {import('./snbt').Tag} Tag */

/** @type {(enchantments: import('../inventory/enchantments').Enchantments) => Tag} */
const enchantmentsTag = (enchantments) => ({
  levels: Object.fromEntries(
    Object.entries(enchantments).map(([name, level]) => [`minecraft:${name}`, tag.int(level)]),
  ),
})

/** @type {(stack: Stack, more?: Record<string, Tag>) => Tag} */
function stackTag({ name, count, damage, enchantments, potion, repairCost, customName }, more) {
  const components = {
    ...(damage > 0 && { 'minecraft:damage': tag.int(damage) }),
    ...(enchantments && { [`minecraft:${enchantmentsIn(name)}`]: enchantmentsTag(enchantments) }),
    ...(potion && { 'minecraft:potion_contents': { potion: `minecraft:${potion}` } }),
    ...(repairCost && { 'minecraft:repair_cost': tag.int(repairCost) }),
    ...(customName && { 'minecraft:custom_name': JSON.stringify(customName) }),
  }
  return {
    ...(Object.keys(components).length > 0 && { components }),
    count: tag.int(count),
    ...more,
    id: `minecraft:${name}`,
  }
}

/** @param {number} index */
const savedSlotNumber = (index) =>
  index === OFF_HAND ? -106 : index >= FIRST_ARMOUR ? index - FIRST_ARMOUR + 100 : index

/** @param {Creature} creature */
const livingFields = ({ health, air, fireTicks, fallDistance, effects }) => ({
  Health: tag.float(health),
  Air: tag.short(air),
  Fire: tag.short(fireTicks),
  FallDistance: tag.float(fallDistance),
  ...(effects.size > 0 && {
    active_effects: [...effects].map(([name, { amplifier, ticks }]) => ({
      ...(amplifier > 0 && { amplifier: tag.byte(amplifier) }),
      duration: tag.int(ticks),
      id: `minecraft:${name}`,
    })),
  }),
})

/** @param {Player} player */
function playerFields(player) {
  const { slots, selected, held } = player.inventory
  /** @type {(prefix: string, position?: number[]) => Record<string, Tag>} */
  const place = (prefix, position = []) =>
    Object.fromEntries(position.map((value, axis) => [prefix + 'XYZ'[axis], tag.int(value)]))
  return {
    Dimension: `minecraft:${player.world.dimension.name}`,
    foodLevel: tag.int(player.food),
    foodSaturationLevel: tag.float(player.saturation),
    foodExhaustionLevel: tag.float(player.exhaustion),
    playerGameType: tag.int(GAME_MODES.indexOf(player.gameMode)),
    ...place('Spawn', player.home?.position),
    ...place('Sleeping', player.bed?.toArray()),
    ...(player.boat && { RootVehicle: { Attach: tag.uuid(player.boat.uuid) } }),
    SelectedItemSlot: tag.int(selected),
    ...(held && { SelectedItem: stackTag(held) }),
    Inventory: slots.flatMap((stack, index) =>
      stack ? [stackTag(stack, { Slot: tag.byte(savedSlotNumber(index)) })] : [],
    ),
  }
}

/** @param {Mob} mob */
const mobFields = ({ type, traits, species, isBaby }) => ({
  PersistenceRequired: tag.byte(traits.persistent),
  Invulnerable: tag.byte(traits.invulnerable),
  ...(traits.noAi && { NoAI: tag.byte(true) }),
  ...(traits.customName && { CustomName: JSON.stringify(traits.customName) }),
  ...(traits.tags.length > 0 && { Tags: traits.tags }),
  ...(species.isMonster && { IsBaby: tag.byte(isBaby) }),
  ...(!species.isMonster && { Age: tag.int(traits.age) }),
  ...(type === 'slime' && { Size: tag.int(traits.size - 1) }),
  ...(type === 'sheep' && { Color: tag.byte(traits.colour), Sheared: tag.byte(traits.sheared) }),
})

/**
 * @param {Entity} entity
 * @returns {Tag}
 */
function entityTag(entity) {
  const common = {
    Pos: entity.position.toArray().map(tag.double),
    Motion: entity.velocity.toArray().map(tag.double),
    Rotation: [tag.float(entity.yaw), tag.float(entity.pitch)],
    OnGround: tag.byte(entity.onGround),
    UUID: tag.uuid(entity.uuid),
  }
  if (entity.kind === 'falling_block') return { ...common, BlockState: { Name: `minecraft:${entity.block.name}` } }
  if (entity.kind === 'projectile') return { ...common, inGround: tag.byte(entity.stuckTicks !== null) }
  if (entity.kind === 'boat') return common
  if (entity.kind === 'item') {
    const { age, pickupDelay, stack } = entity
    return { ...common, Age: tag.short(age), PickupDelay: tag.short(pickupDelay), Item: stackTag(stack) }
  }
  return {
    ...common,
    ...livingFields(entity),
    ...(entity.kind === 'player' ? playerFields(entity) : mobFields(entity)),
  }
}

/** @type {(container: import('../blocks/containers').Container, block: string) => Tag} */
const containerTag = ({ position: [x, y, z], slots, burnLeft, burnTotal, cooked }, block) => ({
  x: tag.int(x),
  y: tag.int(y),
  z: tag.int(z),
  id: `minecraft:${block}`,
  Items: slots.flatMap((stack, index) => (stack ? [stackTag(stack, { Slot: tag.byte(index) })] : [])),
  ...(block === 'brewing_stand' && { BrewTime: tag.short(cooked), Fuel: tag.byte(burnLeft) }),
  ...(block in COOKING_TICKS && {
    lit_time_remaining: tag.short(burnLeft),
    lit_total_time: tag.short(burnTotal),
    cooking_time_spent: tag.short(cooked),
    cooking_total_time: tag.short(COOKING_TICKS[block]),
  }),
})

module.exports = { entityTag, containerTag }
