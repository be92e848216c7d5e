const { chance, within } = require('../chance')
const { dropAt } = require('../dropped-item')
const { stackOf } = require('../inventory/stacks')
const { withProperties } = require('../terrain/block-states')

const [FULL, READY] = [7, 8]
/** @type {[number, string][]} the chance that an item adds a layer; the first row wins */
const ROWS = [
  [1, 'cake|pumpkin_pie'],
  [0.85, '(hay|\\w+_mushroom|\\w+_wart)_block|flowering_azalea|bread|baked_potato|cookie|torchflower|pitcher_plant'],
  [0.65, 'sea_pickle|lily_pad|(carved_)?pumpkin|melon|apple|beetroot|carrot|cocoa_beans|potato|wheat|nether_wart'],
  [0.65, '\\w+_mushroom|mushroom_stem|(crimson|warped)_(fungus|roots)|shroomlight|(large_)?fern|spore_blossom|azalea'],
  [0.65, 'dandelion|poppy|blue_orchid|allium|azure_bluet|\\w+_tulip|oxeye_daisy|cornflower|lily_of_the_valley'],
  [0.65, 'wither_rose|\\w+_eyeblossom|sunflower|lilac|rose_bush|peony|(pale_)?moss_block|big_dripleaf'],
  [0.5, 'dried_kelp_block|tall_grass|flowering_azalea_leaves|cactus|sugar_cane|vine|nether_sprouts|\\w+_vines'],
  [0.5, 'melon_slice|glow_lichen'],
  [0.3, '\\w+_(leaves|sapling|seeds|berries)|mangrove_(propagule|roots)|(dried_)?kelp|short_grass|seagrass'],
  [0.3, '(pale_)?moss_carpet|pale_hanging_moss|pink_petals|small_dripleaf|hanging_roots|pitcher_pod'],
]
const CHANCES = ROWS.map(([odds, items]) => ({ odds, items: new RegExp(`^(${items})$`) }))

/** @type {UseRules} */
module.exports = {
  ofBlock({ player, world, slot, item, position, block }) {
    if (block.name !== 'composter') return false
    const level = Number(block.properties.level)
    const fillTo = (/** @type {number} */ to) =>
      world.terrain.setBlock(position, withProperties(block, { level: String(to) }))
    if (level === READY) {
      dropAt(world, position.offset(0.5 + within(0.35), 1.01, 0.5 + within(0.35)), stackOf('bone_meal', 1))
      fillTo(0)
      return true
    }
    const row = CHANCES.find(({ items }) => items.test(item))
    if (!row || level === FULL) return row !== undefined
    if (level === 0 || chance(row.odds)) fillTo(level + 1)
    player.spend(slot)
    return true
  },
}
