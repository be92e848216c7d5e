const assert = require('node:assert/strict')
const { test } = require('node:test')
const fc = require('fast-check')
const { blockStateById } = require('../../world/minehive_world/terrain/block-states')
const { hillyLand } = require('../../world/minehive_world/terrain/hills')
const { randomFor } = require('../../world/minehive_world/terrain/random')
const { arrivalPlace } = require('../../world/minehive_world/terrain/spawn')
const { Terrain } = require('../../world/minehive_world/terrain/terrain')

/** The heights at which each kind of block occurs in some chunks. */
function survey(land, chunks) {
  const found = {}
  for (const [x, z] of chunks) {
    land.generate(x, z).states.forEach((id, index) => {
      if (id === 0) return
      const [{ name }, y] = [blockStateById(id), (index >> 8) - 64]
      found[name] ??= { count: 0, lowest: y, highest: y }
      found[name].count++
      found[name].lowest = Math.min(found[name].lowest, y)
      found[name].highest = Math.max(found[name].highest, y)
    })
  }
  return found
}

test('on any seed, players arrive on grass, with trees near and stone a few blocks down', async () => {
  await fc.assert(
    fc.property(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), (seed) => {
      const land = hillyLand(String(seed))
      const terrain = new Terrain(land, null)
      const feet = arrivalPlace(terrain, randomFor(seed))
      const at = (dy) => terrain.blockAt(feet.offset(0, dy, 0))
      assert.deepEqual([at(1).shapes, at(0).shapes, at(-1).name, at(-2).name], [[], [], 'grass_block', 'dirt'])
      assert.match(at(-5).name, /stone|ite$|_ore$/)
      const near = [-1, 0, 1].flatMap((dx) =>
        [-1, 0, 1].map((dz) => [(land.spawn.x >> 4) + dx, (land.spawn.z >> 4) + dz]),
      )
      const logs = Object.entries(survey(land, near)).filter(([name]) => name.endsWith('_log'))
      assert.ok(logs.reduce((sum, [, { count }]) => sum + count, 0) >= 50)
    }),
    { seed: 1, numRuns: 25 },
  )
})

test('a chunk depends on the seed alone, not on what was generated before', () => {
  const used = hillyLand('7')
  used.generate(-4, 2)
  assert.deepEqual(used.generate(-3, 2), hillyLand('7').generate(-3, 2))
  assert.notDeepEqual(used.generate(-3, 2), hillyLand('8').generate(-3, 2))
})

test('the land has hills, water, shores, five kinds of tree, and ores by depth', () => {
  const chunks = Array.from({ length: 144 }, (_, i) => [(i % 12) * 9, Math.floor(i / 12) * 9])
  const found = survey(hillyLand('1'), chunks)
  const trees = ['oak', 'birch', 'spruce', 'acacia', 'jungle'].flatMap((kind) => [`${kind}_log`, `${kind}_leaves`])
  for (const name of [...trees, 'sand', 'gravel', 'coal_ore', 'copper_ore', 'iron_ore', 'gold_ore'])
    assert.ok(found[name], name)
  assert.ok(found.grass_block.highest - found.grass_block.lowest > 20)
  assert.deepEqual([found.bedrock.lowest, found.water.highest], [-64, 62])
  assert.ok(found.deepslate.highest <= 8 && found.stone.lowest >= 0)
  assert.ok(found.deepslate_diamond_ore.count > 20 * (found.diamond_ore?.count ?? 0))
})
