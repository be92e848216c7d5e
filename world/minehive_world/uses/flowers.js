// Bone meal on grass and on tall flowers.

const { chance, pick, roll } = require('../chance')
const { popOut } = require('../dropped-item')
const { stackOf } = require('../inventory/stacks')
const { blockState } = require('../terrain/block-states')

const TRIES = 128
/** In vanilla they go by the biome. */
const FLOWERS = ['dandelion', 'poppy']

/** @type {(terrain: Terrain, start: Vec3, steps: number) => Vec3 | null} a random walk, unless it leaves the grass */
function stray(terrain, start, steps) {
  let place = start
  for (let step = 0; step < steps; step++) {
    place = place.offset(roll(-1, 1), Math.trunc((roll(-1, 1) * roll(0, 2)) / 2), roll(-1, 1))
    if (terrain.blockAt(place.offset(0, -1, 0)).name !== 'grass_block' || terrain.blockAt(place).fullCube) return null
  }
  return place
}

/** @type {(terrain: Terrain, start: Vec3) => void} */
function sprout(terrain, start) {
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const place = stray(terrain, start, attempt >> 4)
    if (place && terrain.blockAt(place).isAir)
      terrain.setBlock(place, blockState(chance(1 / 8) ? pick(FLOWERS) : 'short_grass'))
  }
}

/** @type {UseRules} */
module.exports = {
  onBlock({ player, world, slot, item, position, block }) {
    if (item !== 'bone_meal') return false
    const above = position.offset(0, 1, 0)
    if (/^(sunflower|lilac|rose_bush|peony)$/.test(block.name)) popOut(world, position, stackOf(block.name, 1))
    else if (block.name === 'grass_block' && world.terrain.blockAt(above).isAir) sprout(world.terrain, above)
    else return false
    player.spend(slot)
    return true
  },
}
