const { sameItem, stackLimit, stackOf, withCount } = require('../inventory/stacks')

const [INPUT, FUEL, OUTPUT] = [0, 1, 2]
/** @type {Record<string, number>} */
const COOKING_TICKS = { furnace: 200, smoker: 100, blast_furnace: 100 }

/** @type {(cooker: string, input: Held, rules: Rules) => string | null} */
function cookedForm(cooker, input, rules) {
  const recipe = input && rules.smelting[input.name]
  if (!recipe) return null
  return cooker === 'furnace' || (cooker === 'smoker' ? recipe.food : recipe.metal) ? recipe.result : null
}

/**
 * @param {Container} furnace
 * @param {string} cooker the block's name
 * @param {Rules} rules
 */
function tickFurnace(furnace, cooker, rules) {
  const { slots } = furnace
  const [input, fuel, output] = slots
  if (furnace.burnLeft > 0) furnace.burnLeft--
  if (furnace.burnLeft === 0 && !(input && fuel)) {
    furnace.cooked = Math.max(0, furnace.cooked - 2)
    return
  }
  const name = cookedForm(cooker, input, rules)
  const result = name ? stackOf(name, (output?.count ?? 0) + 1) : null
  const canCook = input && result && (!output || sameItem(output, result)) && result.count <= stackLimit(result)
  if (canCook && furnace.burnLeft === 0 && fuel && rules.fuels[fuel.name]) {
    // The quick kinds burn their fuel as much faster as they cook.
    furnace.burnTotal = Math.floor((rules.fuels[fuel.name] * COOKING_TICKS[cooker]) / COOKING_TICKS.furnace)
    furnace.burnLeft = furnace.burnTotal
    slots[FUEL] = fuel.name === 'lava_bucket' ? stackOf('bucket', 1) : withCount(fuel, fuel.count - 1)
  }
  furnace.cooked = canCook && furnace.burnLeft > 0 ? furnace.cooked + 1 : 0
  if (!canCook || furnace.cooked < COOKING_TICKS[cooker]) return
  furnace.cooked = 0
  slots[INPUT] = withCount(input, input.count - 1)
  slots[OUTPUT] = result
}

module.exports = { COOKING_TICKS, cookedForm, tickFurnace }
