const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const fc = require('fast-check')
const { Land, cellsOf } = require('./made-up-land')

const MATERIALS = [
  ...['dirt', 'stone', 'sandstone', 'sand', 'terracotta', 'deepslate', 'blackstone', 'snow_block', 'oak_log', 'mud'],
  ...['obsidian', 'prismarine', 'glowstone', 'iron_ore', 'hay_block', 'melon', 'oak_leaves[persistent=true]', 'ice'],
]
const HOME = ['chest', 'red_bed', 'barrel', 'oak_sign', 'white_carpet', 'loom', 'lever', 'redstone_wire', 'flower_pot']
const CAMP = ['torch', 'lantern', 'crafting_table', 'furnace']
const between = (min, max) => fc.integer({ min, max })
const seeded = (numRuns) => ({ seed: 1, numRuns })

/** Builds a hut whose room starts at (x, 0, z). Returns all its blocks, with the floor. */
function buildHut(land, { x = 0, z = 0, width = 3, depth = 3, height = 3, thick = 1, material = 'dirt', ...rest }) {
  const { roofed = true, doorways = 0, doorway = 1 } = rest
  const low = [x - thick, -1, z - thick]
  const high = [x + width - 1 + thick, roofed ? height : height - 1, z + depth - 1 + thick]
  land.fill([low[0], 0, low[2]], high, material).fill([x, 0, z], [x + width - 1, height - 1, z + depth - 1], 'air')
  const [from, to] = [x + 1, x + Math.min(doorway, width - 2)]
  if (doorways > 0) land.fill([from, 0, low[2]], [to, 1, z], 'air')
  if (doorways > 1) land.fill([from, 0, z], [to, 1, high[2]], 'air')
  return [...cellsOf(low, high)]
}

/** The blocks in a ring around a box, `gap` blocks off it. */
function ringAround(cells, gap) {
  const [[x0, y0, z0], [x1, y1, z1]] = [cells[0], cells.at(-1)]
  return [...cellsOf([x0 - gap, y0 - 1, z0 - gap], [x1 + gap, y1, z1 + gap])].filter(
    ([x, , z]) => x === x0 - gap || x === x1 + gap || z === z0 - gap || z === z1 + gap,
  )
}

const plans = {
  x: between(-20, 20),
  z: between(-20, 20),
  width: between(3, 15),
  depth: between(3, 15),
  height: between(2, 5),
  corner: fc.tuple(fc.boolean(), fc.boolean()),
}
const cornerOf = ({ x, z, width, depth, corner }, y = 0) => [
  x + corner[0] * (width - 1),
  y,
  z + corner[1] * (depth - 1),
]

describe('a fitting protects the structure around it', () => {
  it('in a free-standing hut of any size and material, and not the land beyond', async () => {
    const huts = fc.record({
      ...plans,
      thick: between(1, 3),
      material: fc.constantFrom(...MATERIALS),
      fitting: fc.constantFrom(...HOME, ...CAMP),
      roofed: fc.boolean(),
      doorways: between(0, 2),
      doorway: between(1, 3),
    })
    const stands = (hut) => {
      const land = new Land()
      const blocks = buildHut(land, hut)
      const judge = land.set(cornerOf(hut), hut.fitting).judge()
      assert.deepEqual(judge.free(blocks), [])
      assert.deepEqual(judge.spared(ringAround(blocks, 5)), [])
      assert.ok(judge.surrounds([hut.x + 1, 0, hut.z + 1]))
    }
    await fc.assert(fc.property(huts, stands), seeded(150))
  })

  it('in a room that is dug into the land, with or without a tunnel to it', async () => {
    const rooms = fc.record({ ...plans, fitting: fc.constantFrom(...HOME, ...CAMP), tunnel: fc.boolean() })
    const stands = (room) => {
      const { x, z, width, depth, height } = room
      const land = new Land().fill([x, -20, z], [x + width - 1, height - 21, z + depth - 1], 'air')
      if (room.tunnel) land.fill([x + 1, -20, z - 50], [x + 1, -19, z], 'air')
      const judge = land.set(cornerOf(room, -20), room.fitting).judge()
      assert.deepEqual(judge.free(cellsOf([x - 1, -21, z - 1], [x + width, height - 20, z + depth])), [])
      assert.deepEqual(judge.spared(cellsOf([x, -1, z], [x + width, -1, z + depth])), [])
      assert.deepEqual(judge.spared(cellsOf([x, -20, z - 50], [x + 2, -20, z - 20])), [])
    }
    await fc.assert(fc.property(rooms, stands), seeded(80))
  })

  it('when it is a door, a window, or hangs on the outside', () => {
    const ways = [
      (land) => land.set([1, 0, -1], 'oak_door[half=lower]').set([1, 1, -1], 'oak_door[half=upper]'),
      (land) => land.set([1, 1, -1], 'glass'),
      (land) => land.set([1, 3, 1], 'oak_trapdoor'),
      (land) => land.set([1, 1, -2], 'wall_torch[facing=north]'),
      (land) => land.set([1, 0, -2], 'ladder[facing=north]'),
      (land) => land.set([1, 4, 1], 'torch'),
    ]
    for (const fit of ways) {
      const land = new Land()
      const blocks = buildHut(land, { width: 7, depth: 7, material: 'stone' })
      assert.deepEqual(land.judge().spared(blocks), [])
      assert.deepEqual(fit(land).judge().free(blocks), [], String(fit))
    }
  })

  it('in a round tower, a dome, a house with a wing and a hut in a hillside', () => {
    const shapes = {
      tower: ([x, y, z]) => y < 40 && Math.round(Math.hypot(x, z)) === 4,
      dome: ([x, y, z]) => Math.round(Math.hypot(x, y, z)) === 6,
      wing([x, y, z]) {
        const within = (gap) => x > -3 - gap && z > -3 - gap && x < 9 + gap && z < 9 + gap && Math.min(x, z) < 3 + gap
        return within(1) && (y === 3 || (y < 3 && !within(0)))
      },
    }
    for (const [name, isWall] of Object.entries(shapes)) {
      for (const fitting of ['chest', 'torch']) {
        const land = new Land().set([0, 0, 0], fitting)
        const blocks = [...cellsOf([-10, 0, -10], [10, 40, 10])].filter(isWall)
        for (const block of blocks) land.set(block, 'snow_block')
        assert.deepEqual(land.judge().free([...blocks, [1, -1, 1]]), [], `${name} with a ${fitting}`)
      }
    }
    const hill = new Land().fill([-15, 0, 0], [15, 9, 20], 'dirt').fill([-3, 0, 1], [3, 2, 9], 'air')
    hill.set([0, 0, 0], 'oak_door[half=lower]').set([0, 1, 0], 'oak_door[half=upper]')
    assert.deepEqual(hill.judge().free(cellsOf([-4, -1, 0], [4, 3, 10])), [])
    assert.deepEqual(hill.judge().spared(cellsOf([8, 0, 0], [15, 9, 20])), [])
  })

  it('and says which fitting that is', () => {
    const land = new Land()
    buildHut(land, {})
    land.set([0, 0, 0], 'torch').set([2, 0, 2], 'chest')
    assert.equal(land.judge().why([3, 1, 1]), 'is part of a building, with the chest at 2, 0, 2')
  })

  it('with the sand that it stands on, down to the rock under that', () => {
    const land = new Land().fill([-9, -8, -9], [9, -1, 9], 'sand')
    buildHut(land, { material: 'sand', roofed: false })
    const judge = land.set([0, 0, 0], 'chest').judge()
    assert.match(judge.why([3, -9, 1]), /^holds up the sand at 3, -4, 1, which is part of a building/)
    assert.equal(judge.why([3, -10, 1]), null)
  })

  it('as the land is now, whatever was judged before', async () => {
    const edit = fc.tuple(
      fc.tuple(between(-2, 4), between(-1, 3), between(-2, 4)),
      fc.constantFrom('air', 'air', 'dirt', 'chest', 'torch', 'oak_fence'),
    )
    const cells = [...cellsOf([-4, -2, -4], [6, 4, 6])]
    const keepsUp = (edits) => {
      const [watched, fresh] = [new Land(), new Land()]
      for (const land of [watched, fresh]) buildHut(land, {})
      for (const [cell, block] of edits) {
        watched.judge().spared([[0, -1, 0]])
        for (const land of [watched, fresh]) land.set(cell, block)
      }
      assert.deepEqual(watched.judge().spared(cells), fresh.judge().spared(cells))
    }
    await fc.assert(fc.property(fc.array(edit, { minLength: 1, maxLength: 12 }), keepsUp), seeded(80))
  })
})

describe('the land stays free', () => {
  it('around a torch, a chest or a sign on rolling ground, but for the block under it', async () => {
    const waves = fc.tuple(between(4, 12), between(4, 12), between(0, 6), fc.constantFrom('torch', 'chest', 'oak_sign'))
    const staysFree = ([across, along, phase, fitting]) => {
      const land = new Land()
      const heightAt = (x, z) => Math.round(4 + 2 * Math.sin(x / across + phase) + 2 * Math.cos(z / along + phase))
      for (const [x, , z] of cellsOf([-14, 0, -14], [14, 0, 14])) land.fill([x, 0, z], [x, heightAt(x, z), z], 'dirt')
      const y = heightAt(0, 0)
      const spared = land
        .set([0, y + 1, 0], fitting)
        .judge()
        .spared(cellsOf([-9, 0, -9], [9, 9, 9]))
      assert.deepEqual(spared, [...cellsOf([0, y, 0], [0, y + 1, 0])])
    }
    await fc.assert(fc.property(waves, staysFree), seeded(20))
  })

  it('in a lit cave and between the lit tunnels of a mine', () => {
    const land = new Land()
    for (const cell of cellsOf([-9, -24, -9], [9, -16, 9])) {
      if (Math.hypot(cell[0] / 2, cell[1] + 20, cell[2] / 1.5) < 4) land.set(cell, 'air')
    }
    for (const z of [20, 23, 26])
      land.fill([-9, -20, z], [9, -19, z], 'air').set([0, -19, z], 'wall_torch[facing=south]')
    const judge = land.set([0, -23, 0], 'torch').judge()
    const spared = judge
      .spared(cellsOf([-12, -28, -12], [12, -12, 30]))
      .filter((cell) => land.terrain.at(...cell).ground)
    assert.deepEqual(spared, [[0, -24, 0], ...[19, 22, 25].map((z) => [0, -19, z])])
    assert.equal(judge.why([0, -24, 0]), 'holds the torch at 0, -23, 0')
  })

  it("around the swarm's own things, and for a bot that is shut in with a miner's", () => {
    const land = new Land().fill([0, -20, 0], [4, -18, 4], 'air').set([0, -20, 0], 'furnace')
    const wall = [5, -20, 2]
    assert.match(land.judge().why(wall), /furnace/)
    assert.equal(land.set([5, -19, 2], 'iron_ore').judge().why([5, -19, 2]), null)
    assert.equal(land.judge([2, -20, 2]).why(wall), null)
    land.ours.add('0,-20,0')
    assert.equal(land.judge().why(wall), null)
    assert.match(land.set([4, -20, 4], 'red_bed').judge([2, -20, 2]).why(wall), /red_bed/)
  })

  it('in the earth around a hole that the bot has dug beside a chest, once it is shut in there', () => {
    const land = new Land().fill([0, -2, 0], [3, -1, 2], 'air').set([-1, 0, 1], 'chest')
    const [hole, wall] = [
      [1, -2, 1],
      [4, -1, 1],
    ]
    assert.match(land.judge(hole).why(wall), /chest/)
    const selfDug = land.judge(hole, () => true)
    assert.equal(selfDug.why(wall), null)
    assert.match(selfDug.why([-1, -1, 1]), /holds the chest/)
  })

  it('in a heap beside a chest, and on the pile that a bot climbs', () => {
    const land = new Land().fill([1, 0, -1], [2, 2, 1], 'stone').set([0, 0, 0], 'chest')
    assert.deepEqual(land.judge().spared(cellsOf([1, 0, -1], [2, 2, 1])), [])
    assert.equal(land.fill([9, 0, 9], [9, 11, 9], 'cobblestone').judge().surrounds([9, 12, 9]), false)
  })
})

describe('pens, fields and things on show', () => {
  it('keeps blocks out of a pen and away from its fence, with or without a gate', () => {
    const land = new Land().fill([0, 0, 0], [12, 0, 12], 'oak_fence').fill([1, 0, 1], [11, 0, 11], 'air')
    for (const entrance of ['oak_fence', 'oak_fence_gate[open=true]']) {
      const judge = land.set([6, 0, 0], entrance).judge()
      assert.deepEqual(judge.free(cellsOf([0, -1, 0], [12, 0, 12])), [])
      assert.deepEqual(
        [6, 13, 14].map((x) => judge.surrounds([x, 0, 6])),
        [true, true, false],
      )
    }
  })

  it("keeps a field's soil, edge, water and stems, and lets its crops be taken", () => {
    const land = new Land().fill([0, -1, 0], [2, -1, 0], 'farmland').set([1, -1, 3], 'water')
    land.set([0, 0, 0], 'wheat[age=7]').set([2, 0, 0], 'attached_melon_stem[facing=east]').set([3, 0, 0], 'melon')
    const { why, surrounds } = land.judge()
    assert.deepEqual(
      [
        [0, -1, 0],
        [2, 0, 0],
        [3, -1, 1],
        [1, -1, 3],
      ].map(why),
      ['is part of a field', 'is part of a field', 'is the edge of a field', 'waters a field'],
    )
    assert.deepEqual(
      [
        [0, 0, 0],
        [3, 0, 0],
        [4, -1, 0],
      ].map(why),
      [null, null, null],
    )
    assert.ok(surrounds([1, 0, 0]))
  })

  it('spares what is set into a wall or on show by a house, and not the same in the wild', () => {
    for (const block of ['obsidian', 'prismarine', 'diamond_block', 'hay_block', 'pumpkin', 'melon']) {
      const land = new Land()
      buildHut(land, { material: 'oak_planks' })
      assert.ok(land.set([3, 1, 1], block).judge().why([3, 1, 1]), block)
      const judge = land
        .set([0, 0, 0], 'chest')
        .set([7, 0, 1], 'stone')
        .set([7, 1, 1], block)
        .set([30, 0, 1], block)
        .judge()
      assert.ok(judge.why([7, 1, 1]), block)
      assert.equal(judge.why([30, 0, 1]), null, block)
    }
  })

  it('spares glowstone except in the Nether, and a frame of obsidian', () => {
    const whyIn = (biome) => new Land(biome).set([0, 0, 0], 'glowstone').judge().why([0, 0, 0])
    assert.ok(whyIn('plains'))
    assert.equal(whyIn('nether_wastes'), null)
    const land = new Land().fill([0, 0, 0], [3, 4, 0], 'obsidian').fill([1, 1, 0], [2, 3, 0], 'air')
    assert.deepEqual(land.judge().free(cellsOf([0, 0, 0], [3, 4, 0])), [])
  })
})

describe('land that looks built', () => {
  it('takes the crust over a pond for land, with a chest on it too, but not a platform', () => {
    const pond = new Land().fill([-4, -4, -4], [4, -2, 4], 'water').set([0, 0, 0], 'chest')
    const crust = pond.fill([-4, 5, -4], [0, 5, 0], 'oak_leaves').fill([-3, 0, -3], [-2, 4, -2], 'dark_oak_log').judge()
    assert.deepEqual([crust.why([3, -1, 3]), crust.surrounds([3, 0, 3])], [null, false])
    const platform = new Land().fill([-4, 5, -4], [4, 5, 4], 'dirt').set([0, 6, 0], 'chest').judge()
    assert.match(platform.why([3, 5, 3]), /part of a building/)
  })

  it('takes dark oaks whose branches meet for trees, but not with a beam between them', () => {
    const thicket = (branch) =>
      new Land()
        .fill([-1, 6, -1], [6, 6, 2], 'dark_oak_leaves')
        .fill([0, 0, 0], [1, 5, 1], 'dark_oak_log')
        .fill([4, 0, 0], [5, 5, 1], 'dark_oak_log')
        .fill([2, 5, 0], [3, 5, 0], branch)
        .judge()
    assert.equal(thicket('dark_oak_log').why([0, 0, 0]), null)
    assert.match(thicket('dark_oak_log[axis=x]').why([0, 0, 0]), /part of a building/)
  })
})

describe('chests in the open', () => {
  it('keep the ground between them, unless they are the swarm’s own', () => {
    const land = new Land()
    for (const x of [0, 2]) for (const z of [0, 2]) land.set([x, 0, z], 'chest')
    assert.deepEqual(land.judge().free(cellsOf([0, -1, 0], [2, -1, 2])), [])
    for (const x of [20, 22]) land.set([x, 0, 0], 'chest').ours.add(`${x},0,0`)
    assert.equal(land.judge().why([21, -1, 0]), null)
  })

  it('make no home of a cliff that hangs over them if the hive put them up, and are still spared', () => {
    const land = new Land()
      .fill([1, 3, -8], [16, 9, 8], 'stone')
      .fill([12, 0, -8], [16, 2, 8], 'stone')
      .set([0, 0, 0], 'chest')
    assert.match(land.judge().why([8, 3, 0]), /part of a building/)
    land.setUp.add('0,0,0')
    assert.equal(land.judge().why([8, 3, 0]), null)
    assert.ok(land.judge().why([0, 0, 0]))
  })

  it('make no room of a shaft beside them, which would hold its digger for good', () => {
    for (const depth of [2, 5]) {
      const judge = new Land().set([0, 0, 0], 'chest').fill([1, -depth, 1], [1, -1, 1], 'air').judge()
      assert.deepEqual([judge.why([1, -depth - 1, 1]), judge.surrounds([1, -depth, 1])], [null, false])
    }
  })
})
