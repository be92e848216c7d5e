// An axe takes bark, wax and age off a block, and honeycomb waxes copper.

const { data } = require('../game')
const { OFF_HAND } = require('../inventory/inventory')
const { wear } = require('../living/gear')
const { blockState } = require('../terrain/block-states')

const HAS_BARK = /^(?!stripped_)(\w+_(log|wood|hyphae)|(crimson|warped)_stem|bamboo_block)$/
/** @type {[RegExp, string][]} the first that fits */
const SCRAPINGS = [
  [/^waxed_/, ''],
  [/^oxidized_/, 'weathered_'],
  [/^weathered_/, 'exposed_'],
  [/^exposed_copper$/, 'copper_block'],
  [/^exposed_/, ''],
  [HAS_BARK, 'stripped_$&'],
]

/** @type {(name: string) => string | undefined} */
function scraped(name) {
  const rule = SCRAPINGS.find(([from]) => from.test(name))
  return rule && name.replace(...rule)
}

/** @type {UseRules} */
module.exports = {
  onBlock({ player, world, slot, item, position, block }) {
    const raisesShield = player.inventory.slots[OFF_HAND]?.name === 'shield' && !player.sneaking
    const isAxe = item.endsWith('_axe') && !raisesShield
    const result = isAxe ? scraped(block.name) : item === 'honeycomb' && `waxed_${block.name}`
    if (!result || !data.blocksByName[result]) return false
    world.terrain.setBlock(position, blockState(result, block.properties))
    if (isAxe) wear(player, slot, 1)
    else player.spend(slot)
    return true
  },
}
