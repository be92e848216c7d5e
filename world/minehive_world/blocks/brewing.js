// A brewing stand. Its `burnLeft` counts the brews that it has fuel for, and `cooked` the ticks that one still takes.

const { withCount } = require('../inventory/stacks')

const BOTTLES = [0, 1, 2]
const [INGREDIENT, FUEL] = [3, 4]
const [BREWING_TICKS, BREWS_PER_POWDER] = [400, 20]
/** @type {Record<string, Record<string, string> | undefined>} by ingredient */
const NEXT_BOTTLE = { gunpowder: { potion: 'splash_potion' }, dragon_breath: { splash_potion: 'lingering_potion' } }

/** @type {(name: string, rules: Rules) => boolean} */
const isIngredient = (name, { brewing }) => name in NEXT_BOTTLE || Object.values(brewing).some((mixes) => name in mixes)

/** @type {(bottle: Held, ingredient: string, rules: Rules) => Held} null if the ingredient does nothing to it */
function mixed(bottle, ingredient, { brewing }) {
  if (!bottle?.potion) return null
  const [name, potion] = [NEXT_BOTTLE[ingredient]?.[bottle.name], brewing[bottle.potion][ingredient]]
  return name || potion ? { name: name ?? bottle.name, count: 1, damage: 0, potion: potion ?? bottle.potion } : null
}

/** @type {(stand: Container, rules: Rules) => void} */
function tickStand(stand, rules) {
  const { slots } = stand
  const [ingredient, fuel] = [slots[INGREDIENT], slots[FUEL]]
  if (stand.burnLeft === 0 && fuel?.name === 'blaze_powder') {
    stand.burnLeft = BREWS_PER_POWDER
    slots[FUEL] = withCount(fuel, fuel.count - 1)
  }
  const results = BOTTLES.map((slot) => ingredient && mixed(slots[slot], ingredient.name, rules))
  if (!ingredient || !results.some(Boolean) || (stand.cooked > 0 && ingredient.name !== stand.ingredient)) {
    stand.cooked = 0
  } else if (stand.cooked === 0) {
    if (stand.burnLeft === 0) return
    stand.burnLeft--
    stand.cooked = BREWING_TICKS
    stand.ingredient = ingredient.name
  } else if (--stand.cooked === 0) {
    for (const slot of BOTTLES) slots[slot] = results[slot] ?? slots[slot]
    slots[INGREDIENT] = withCount(ingredient, ingredient.count - 1)
  }
}

/** @param {Container} stand its block's properties */
const bottlesShown = ({ slots }) =>
  Object.fromEntries(BOTTLES.map((slot) => [`has_bottle_${slot}`, String(Boolean(slots[slot]))]))

module.exports = { bottlesShown, isIngredient, tickStand }
