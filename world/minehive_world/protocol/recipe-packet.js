// A client draws a stonecutter's buttons, and tells what fits a smithing table, from what it was sent at login.

const { data } = require('../game')
const { INGOT, TEMPLATE } = require('../inventory/benches')
const { stackOf, toWire } = require('../inventory/stacks')
const { encode } = require('./connection')

/** @param {Rules} rules */
const recipePacket = ({ stonecutting, smithing }) =>
  encode('declare_recipes', {
    recipes: Object.entries({ template: [TEMPLATE], base: Object.keys(smithing), addition: [INGOT] }).map(
      ([slot, names]) => ({
        name: `minecraft:smithing_${slot}`,
        items: names.map((name) => data.itemsByName[name].id),
      }),
    ),
    stoneCutterRecipes: Object.entries(stonecutting).flatMap(([block, cuts]) =>
      Object.entries(cuts).map(([item, count]) => ({
        input: { ids: [data.itemsByName[block].id] },
        slotDisplay: { type: 'item_stack', data: toWire(stackOf(item, count)) },
      })),
    ),
  })

module.exports = { recipePacket }
