const { MIN_Y, data } = require('../game')
const { blockState } = require('./block-states')
const { stateIndex } = require('./chunk')
const { wholeBetween } = require('./random')

const STONE = blockState('stone').id
const DEEPSLATE = blockState('deepslate').id
const NETHERRACK = blockState('netherrack').id

/** @param {{name: string, tries: number, size: number, low: number, high: number, peaked?: boolean}} vein */
const withBlocks = (vein) => ({
  ...vein,
  inStone: blockState(vein.name).id,
  inDeepslate: blockState(data.blocksByName[`deepslate_${vein.name}`] ? `deepslate_${vein.name}` : vein.name).id,
})

/** Veins per chunk, close to vanilla's. A peaked kind is commonest in the middle of its range. */
const VEINS = [
  { name: 'granite', tries: 2, size: 120, low: 0, high: 60 },
  { name: 'diorite', tries: 2, size: 120, low: 0, high: 60 },
  { name: 'andesite', tries: 2, size: 120, low: 0, high: 60 },
  { name: 'gravel', tries: 4, size: 50, low: -60, high: 50 },
  { name: 'coal_ore', tries: 20, size: 17, low: 0, high: 192, peaked: true },
  { name: 'copper_ore', tries: 16, size: 10, low: -16, high: 112, peaked: true },
  { name: 'iron_ore', tries: 10, size: 9, low: -24, high: 56, peaked: true },
  { name: 'iron_ore', tries: 10, size: 4, low: -64, high: 72 },
  { name: 'gold_ore', tries: 4, size: 9, low: -64, high: 32, peaked: true },
  { name: 'lapis_ore', tries: 4, size: 7, low: -64, high: 64, peaked: true },
  { name: 'redstone_ore', tries: 6, size: 8, low: -64, high: 15 },
  { name: 'diamond_ore', tries: 9, size: 5, low: -144, high: 16, peaked: true },
].map(withBlocks)

const NETHER_VEINS = [
  { name: 'gravel', tries: 2, size: 33, low: 5, high: 41 },
  { name: 'blackstone', tries: 2, size: 33, low: 5, high: 31 },
  { name: 'magma_block', tries: 4, size: 33, low: 27, high: 36 },
  { name: 'nether_gold_ore', tries: 10, size: 10, low: 10, high: 117 },
  { name: 'nether_quartz_ore', tries: 16, size: 14, low: 10, high: 117 },
  { name: 'ancient_debris', tries: 1, size: 2, low: 8, high: 24, peaked: true },
].map(withBlocks)

/**
 * Each vein is a random walk through the chunk's rock.
 * @param {Uint16Array} states
 * @param {Random} random
 */
function addOres(states, random, veins = VEINS) {
  for (const { tries, size, low, high, peaked, inStone, inDeepslate } of veins) {
    for (let vein = 0; vein < tries; vein++) {
      const share = peaked ? (random() + random()) / 2 : random()
      const at = [wholeBetween(random, 0, 15), Math.round(low + share * (high - low)), wholeBetween(random, 0, 15)]
      for (let step = 0; step < size; step++) {
        const [x, y, z] = at
        if (x >= 0 && x < 16 && z >= 0 && z < 16 && y >= MIN_Y) {
          const index = stateIndex(x, y, z)
          if (states[index] === STONE || states[index] === NETHERRACK) states[index] = inStone
          else if (states[index] === DEEPSLATE) states[index] = inDeepslate
        }
        at[wholeBetween(random, 0, 2)] += random() < 0.5 ? -1 : 1
      }
    }
  }
}

module.exports = { NETHER_VEINS, addOres }
