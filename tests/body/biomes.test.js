// The ground of biomes that the hills lack, in a save of the test's own.

const assert = require('node:assert/strict')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { after, before, describe, it } = require('node:test')
const { startPracticeWorld } = require('../world/harness')
const { chunkTags, meadow, writeRegions } = require('../world/saves')
const { Bridge, eventually } = require('./bridge')
const { assertDone, distance } = require('./stage')

const terracotta = (x, y) => (y > 58 && y < 64 ? `${y % 2 ? 'red' : 'white'}_terracotta` : meadow(x, y))
const scattered = (x, z, one) => (x * 7 + z * 13 + ((x * z) % 5)) % one === 0

/** Each is two chunks square, with feet at y=64, and walled in by the unfinished land between them. */
const LANDS = {
  badlands: terracotta,
  plains: terracotta,
  frozen_river: (x, y, z) =>
    y === 63 ? 'ice' : y > 63 && y < 67 && x % 8 === 0 && (z + x * 2) % 32 > 3 ? 'obsidian' : meadow(x, y),
  snowy_slopes: (x, y, z) => (y === 64 ? `snow[layers=${1 + ((x * 3 + z * 5) % 8)}]` : meadow(x, y)),
  bamboo_jungle: (x, y, z) => (y > 63 && y < 72 && scattered(x, z, 3) && x > 5 && x < 26 ? 'bamboo' : meadow(x, y)),
  mangrove_swamp(x, y, z) {
    const off = Math.abs(x - 16) + Math.abs(z - 16)
    if (y > 63 && y < 67 && off <= 67 - y) return 'mangrove_roots'
    if (y === 67 && z === 16 && off <= 1) return 'mangrove_log'
    return y === 68 && off <= 2 ? 'mangrove_leaves' : y === 63 ? 'mud' : meadow(x, y)
  },
}
const SPACING = 10
const lowOf = (biome) => Object.keys(LANDS).indexOf(biome) * SPACING * 16

describe('on the ground of other biomes', { concurrency: true }, () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'minehive-biomes-'))
  const bridge = new Bridge()
  let world
  before(async () => {
    const chunks = Object.entries(LANDS).flatMap(([biome, land]) =>
      [0, 1, 2, 3].map((i) => {
        const [x, z] = [lowOf(biome) / 16 + (i & 1), i >> 1]
        const blockAt = (x, y, z) => land(x - lowOf(biome), y, z)
        return { x, z, tags: chunkTags(x, z, { blockAt, biomeAt: () => biome }) }
      }),
    )
    writeRegions(path.join(folder, 'region'), chunks)
    world = await startPracticeWorld({ from: folder })
    await world.rcon('gamerule doMobSpawning false')
  })
  after(async () => {
    await world.stop()
    fs.rmSync(folder, { recursive: true })
  })

  async function botIn(test, biome) {
    assert.equal((await bridge.join(biome, world)).kind, 'spawned')
    test.after(() => bridge.leave(biome))
    const start = { x: lowOf(biome) + 2.5, y: 65, z: 16.5 }
    await world.rcon(`tp ${biome} ${start.x} ${start.y} ${start.z}`)
    await world.rcon(`give ${biome} iron_pickaxe`)
    await eventually(() => distance(bridge.senses[biome].position, start) < 1.5)
    await bridge.ask(biome, 'observe', { blocks: [], radius: 32 })
    return biome
  }
  const holds = async (bot, item) => /Found/.test(await world.rcon(`clear ${bot} ${item} 0`))

  it('digs through coloured terracotta in badlands, and not elsewhere', async (test) => {
    const dig = async (biome) => {
      await bridge.act(await botIn(test, biome), 'collect', { blocks: ['stone'], item: 'cobblestone', count: 1 })
      return holds(biome, 'cobblestone')
    }
    assert.deepEqual(await Promise.all(['badlands', 'plains'].map(dig)), [true, false])
  })

  for (const biome of ['frozen_river', 'snowy_slopes', 'bamboo_jungle']) {
    it(`crosses a ${biome}`, async (test) => {
      const position = { x: lowOf(biome) + 29.5, y: 64, z: 16.5 }
      assertDone(await bridge.act(await botIn(test, biome), 'go', { position, within: 2 }))
      assert.ok(Number(/\[(-?[\d.]+)/.exec(await world.rcon(`data get entity ${biome} Pos`))[1]) > position.x - 3)
    })
  }

  it('takes a mangrove on its roots for a tree', async (test) => {
    const bot = await botIn(test, 'mangrove_swamp')
    assertDone(await bridge.act(bot, 'collect', { blocks: ['mangrove_log'], item: 'mangrove_log', count: 1 }))
    assert.ok(await holds(bot, 'mangrove_log'))
  })
})
