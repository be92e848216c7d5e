const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { Vec3 } = require('vec3')
const { Trial } = require('./moves/trial')
const { Policy } = require('../../services/bot-runtime/minehive_runtime/body/motion/policy')
const { Marks } = require('../../services/bot-runtime/minehive_runtime/body/world/marks')

/** A bot with 5 dirt and 5 cobblestone, whose digs are noted as in a real job. */
function worker(saved) {
  const { bot, land, task } = new Trial({ items: { dirt: 5, cobblestone: 5 } })
  const stored = []
  const marks = new Marks(task.body, saved, (each) => stored.push(JSON.parse(JSON.stringify(each))))
  Object.assign(task.body, { name: 'Ada', marks })
  task.body.locator.world = 'home'
  function change(cell, block) {
    const { stateId } = land.terrain.at(...cell).template
    land.set(cell, block)
    bot.emit('blockUpdate', { stateId }, { position: new Vec3(...cell) })
  }
  function dig(skill, cells, needed = null) {
    marks.beginAct(Object.assign(task, { needed }), { shapes_land: skill === 'digDown' })
    for (const cell of cells) {
      const leaveMark = marks.digs(new Vec3(...cell))
      change(cell, 'air')
      leaveMark()
    }
    marks.endAct()
  }
  const cells = (kind) => marks.of(kind).map(({ x, y, z }) => [x, y, z])
  return { bot, land, task, marks, stored, change, dig, cells }
}

const [TURF, ROCK, TUNNEL, FAR] = [
  [0, -1, 0],
  [0, -2, 0],
  [1, -2, 0],
  [9, -1, 0],
]

describe('marks', () => {
  it('notes holes under the sky, and no tunnel', () => {
    const { dig, cells, marks } = worker()
    dig('collect', [TURF, ROCK, TUNNEL])
    assert.deepEqual(cells('hole'), [TURF])
    assert.equal(marks.of('hole')[0].depth, 2)
  })

  it('notes the hole that sand leaves when it is dug from below', () => {
    const { land, dig, cells } = worker()
    land.fill(ROCK, TURF, 'sand')
    dig('collect', [ROCK])
    land.set(ROCK, 'sand').set(TURF, 'air')
    assert.deepEqual(cells('hole'), [TURF])
  })

  it('knows which block would make a pit of a dent', () => {
    const { dig, marks } = worker()
    dig('collect', [TURF])
    assert.ok(!marks.wouldDeepen(new Vec3(...ROCK)))
    dig('collect', [ROCK])
    assert.ok(marks.wouldDeepen(new Vec3(0, -3, 0)))
  })

  it('takes a block in a hole for a filling, and one above the land or over a gap for a pillar', () => {
    const { land, task, dig, marks, cells } = worker()
    dig('collect', [TURF, ROCK])
    marks.beginAct(task, {})
    for (const cell of [ROCK, TURF, [0, 0, 0], [1, 0, 0], [2, 1, 0]]) {
      land.set(cell, 'dirt')
      marks.lays(new Vec3(...cell), 'dirt')()
    }
    assert.deepEqual([cells('hole'), cells('pillar').map(String)], [[], ['0,0,0', '1,0,0', '2,1,0']])
  })

  it('keeps marks and earth over a new login and a stay in another dimension', () => {
    const first = worker()
    first.dig('collect', [TURF])
    first.marks.close()
    const { land, task, marks, cells } = worker(first.stored.at(-1))
    land.set(TURF, 'air')
    task.body.locator.world = 'nether'
    assert.deepEqual(cells('hole'), [])
    task.body.locator.world = 'home'
    assert.deepEqual([cells('hole'), marks.earth], [[TURF], { dirt: 1 }])
  })

  it('gives up a hole that got deeper while it was away, but not while it looked on with no player near', () => {
    const first = worker()
    first.dig('collect', [TURF, FAR])
    first.change(ROCK, 'air')
    first.marks.close()
    const { land, cells } = worker(first.stored.at(-1))
    land.fill(ROCK, TURF, 'air').fill([FAR[0], -5, FAR[2]], FAR, 'air')
    assert.deepEqual(cells('hole'), [TURF])
  })

  it('notes the sand that slides after a dig of its own accord, also under water', () => {
    for (const [skill, marked] of [
      ['collect', [TURF, [2, -2, 0]]],
      ['digDown', []],
    ]) {
      const { land, dig, change, cells } = worker()
      land.set([2, -2, 0], 'sand').set([2, -1, 0], 'water')
      dig(skill, [TURF])
      change([2, -2, 0], 'water')
      assert.deepEqual(cells('hole'), marked)
    }
  })

  it('notes the crater and the torn tree of a creeper beside it, and nothing of another blast', () => {
    for (const [name, holes, logs] of [
      ['creeper', [[3, -1, 0]], [[3, 1, 0]]],
      ['tnt', [], []],
    ]) {
      const { bot, land, change, cells } = worker()
      land.fill([3, 0, 0], [3, 1, 0], 'oak_log').set([3, 2, 0], 'oak_leaves')
      bot.entities[7] = { name, position: new Vec3(2, 0, 0) }
      bot._client.emit('explosion', { x: 2, y: 0, z: 0 })
      for (const y of [-3, -1, 0, -2]) change([3, y, 0], 'air')
      assert.deepEqual([cells('hole'), cells('log')], [holes, logs])
    }
  })

  it('notes the hole under a chest that the blast takes last', () => {
    const { bot, land, change, cells } = worker()
    land.set([3, 0, 0], 'chest')
    bot.entities[7] = { name: 'creeper', position: new Vec3(2, 0, 0) }
    bot._client.emit('explosion', { x: 2, y: 0, z: 0 })
    for (const y of [-3, -2, -1, 0]) change([3, y, 0], 'air')
    assert.deepEqual(cells('hole'), [[3, -1, 0]])
  })

  it('may refill its open pit in a yard that was walled in later, and lay nothing else there', () => {
    const { land, task, dig } = worker()
    dig('collect', [TURF, ROCK, [0, -3, 0]])
    land.fill([-4, 0, -4], [4, 2, 4], 'oak_planks').fill([-3, 0, -3], [3, 2, 3], 'air').set([3, 0, 3], 'chest')
    const mayLay = (cell) => new Policy(task).mayLeaveBlockIn(new Vec3(...cell))
    assert.deepEqual([TURF, [0, 0, 0], [1, 0, 0]].map(mayLay), [true, false, false])
    land.fill([-4, 3, -4], [4, 3, 4], 'oak_planks')
    assert.ok(!mayLay(TURF))
  })

  it('gives up a hole that a user has had dug deeper', () => {
    const { dig, cells } = worker()
    dig('collect', [TURF, FAR])
    dig('digDown', [ROCK])
    assert.deepEqual(cells('hole'), [FAR])
  })

  it('keeps the marks over a table that is dug up again', () => {
    const { land, dig, cells } = worker()
    land.fill([3, 0, 0], [3, 2, 0], 'oak_log').set([3, 3, 0], 'oak_leaves')
    dig('collect', [[3, 0, 0]])
    land.set([3, 0, 0], 'crafting_table')
    dig('digDown', [[3, 0, 0]])
    assert.equal(cells('log').length, 2)
  })

  it('spares as much earth as was dug, and none that a goal needs', () => {
    const { dig, marks } = worker()
    dig('collect', [TURF, ROCK])
    assert.deepEqual(marks.earth, { dirt: 1, cobblestone: 1 })
    dig('collect', [TUNNEL], ['cobblestone'])
    assert.deepEqual(marks.earth, { dirt: 1 })
  })

  it('gives up the marks around what a player changes', () => {
    const { bot, dig, change, cells } = worker()
    dig('collect', [TURF, FAR])
    bot.players.Sam = { username: 'Sam', entity: { position: new Vec3(2, 0, 0) } }
    change([1, -1, 0], 'air')
    assert.deepEqual(cells('hole'), [FAR])
  })

  it('notes the rest of a tree, and nothing of a post', () => {
    const { land, dig, cells } = worker()
    land.fill([0, 0, 0], [0, 1, 0], 'oak_log').set([0, 2, 0], 'oak_leaves').fill([5, 0, 0], [5, 1, 0], 'oak_log')
    dig('collect', [
      [0, 0, 0],
      [5, 0, 0],
    ])
    assert.deepEqual([cells('log'), cells('stump')], [[[0, 1, 0]], [[0, 0, 0]]])
  })
})
