const assert = require('node:assert/strict')
const { it } = require('node:test')
const { tagged } = require('../../world/minehive_world/protocol/tags')
const { Trial, area } = require('./moves/trial')

const ABOVE = 56

/** A bot in a cell of bedrock, high above any cave, whose only way out is through two of these blocks. */
function behind(block, biome, options = {}, y = ABOVE) {
  const trial = new Trial({ from: [0, y, 0], movement: {}, items: { iron_pickaxe: 1 }, biome, ...options })
  trial.land.fill([-1, y - 1, -1], [3, y + 2, 1], 'bedrock').fill([0, y, 0], [2, y + 1, 0], 'air')
  trial.land.fill([1, y, 0], [1, y + 1, 0], block)
  return trial
}

for (const [block, biome] of [
  ['orange_terracotta', 'eroded_badlands'],
  ['packed_ice', 'ice_spikes'],
  ['blue_ice', 'deep_frozen_ocean'],
  ['red_mushroom_block', 'dark_forest'],
  ['warped_wart_block', 'warped_forest'],
  ['glowstone', 'nether_wastes'],
  ['magma_block', 'basalt_deltas'],
  ['tube_coral_block', 'warm_ocean'],
]) {
  it(`digs through ${block} in ${biome}, and not on a plain`, async () => {
    await behind(block, biome).arrivesAt([2, ABOVE, 0])
    assert.equal(await behind(block, 'plains').pathTo([2, ABOVE, 0]), null)
  })
}

for (const block of ['sculk', 'mangrove_roots', 'muddy_mangrove_roots']) {
  it(`digs through ${block} anywhere`, () => behind(block, 'plains').arrivesAt([2, ABOVE, 0]))
}

it('digs through a geode, and not through amethyst high above', async () => {
  await behind('amethyst_block', 'plains', {}, 10).arrivesAt([2, 10, 0])
  assert.equal(await behind('amethyst_block', 'plains').pathTo([2, ABOVE, 0]), null)
})

it("can dig all that the game's tags call ground", async () => {
  const { blocks } = new Trial().bot.registry
  const tags = ['overworld_carver_replaceables', 'nether_carver_replaceables', 'sculk_replaceable']
  const names = new Set(tags.flatMap((tag) => [...tagged('block', tag)].map((id) => blocks[id].name)))
  // The tags have all dyes of terracotta, of which the game generates six.
  const aside = /^(water|suspicious_\w+|(magenta|light_blue|lime|pink|gray|cyan|purple|blue|green|black)_terracotta)$/
  assert.ok(names.size > 50)
  for (const name of [...names].filter((name) => !aside.test(name))) {
    const biome = { packed_ice: 'ice_spikes', nether_wart_block: 'crimson_forest', warped_wart_block: 'warped_forest' }
    assert.ok(await behind(name, biome[name] ?? 'badlands', {}, 10).pathTo([2, 10, 0]), name)
  }
})

it('breaks the ice on a pond, but no ice that would melt in its way', async () => {
  const trial = new Trial({ movement: {} })
  trial.land.fill([1, -1, 0], [2, -1, 0], 'ice').set([1, -2, 0], 'water')
  const { terrain } = trial.land
  const reluctance = [1, 2].map((x) => terrain.reluctanceToDig(terrain.at(x, -1, 0), x, -1, 0))
  assert.deepEqual(reluctance, [0, Infinity])
  assert.equal(await behind('ice', 'ice_spikes').pathTo([2, ABOVE, 0]), null)
})

it('spares a hut of packed ice among ice spikes, and what an area protects', async () => {
  const trial = new Trial({ movement: {}, items: { iron_pickaxe: 1 }, biome: 'ice_spikes' })
  trial.land.fill([2, 0, -2], [6, 3, 2], 'packed_ice').fill([3, 0, -1], [5, 2, 1], 'air')
  assert.ok(await trial.pathTo([4, 0, 0]))
  trial.land.set([5, 0, 1], 'chest')
  assert.equal(await trial.pathTo([4, 0, 0]), null)
  const areas = [area('protected', [1, ABOVE, 0], [1, ABOVE, 0])]
  assert.equal(await behind('packed_ice', 'ice_spikes', { areas }).pathTo([2, ABOVE, 0]), null)
})
