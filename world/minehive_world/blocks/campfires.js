// A campfire cooks four pieces of food, each on its own clock, and drops them when they are done.

const nbt = require('prismarine-nbt')
const { popOut } = require('../dropped-item')
const { stackOf } = require('../inventory/stacks')

const COOKING_TICKS = 600
/** Its place in the registry of block entities. */
const TYPE = 33

/** @param {BlockState} block */
const isCampfire = ({ name }) => name.endsWith('campfire')

/** @type {(world: World, position: Vec3, fire: Container) => void} */
function tickCampfire(world, position, fire) {
  const isLit = world.terrain.blockAt(position).properties.lit === 'true'
  fire.progress = fire.slots.map((food, slot) => {
    const ticks = food ? Math.max(0, (fire.progress?.[slot] ?? 0) + (isLit ? 1 : -2)) : 0
    if (!food || ticks < COOKING_TICKS) return ticks
    const recipe = world.rules.smelting[food.name]
    popOut(world, position, recipe?.food ? stackOf(recipe.result, 1) : food)
    fire.slots[slot] = null
    return 0
  })
}

/** @type {(location: Vec3, fire: Container) => object} the fields of `tile_entity_data` */
function campfireUpdate(location, { slots }) {
  const value = slots.flatMap((food, slot) =>
    food ? [{ Slot: nbt.byte(slot), id: nbt.string(`minecraft:${food.name}`), count: nbt.int(food.count) }] : [],
  )
  return { location, action: TYPE, nbtData: nbt.comp({ Items: nbt.list({ type: 'compound', value }) }) }
}

module.exports = { campfireUpdate, isCampfire, tickCampfire }
