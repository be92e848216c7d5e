const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { Vec3 } = require('vec3')
const { Trial } = require('./moves/trial')

/** A bot with 5 dirt and 5 cobblestone, whose digs are noted as in a real job. */
function worker() {
  const { bot, land, task } = new Trial({ items: { dirt: 5, cobblestone: 5 } })
  const { marks } = Object.assign(task.body, { name: 'Ada', siblings: [] })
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
  return { bot, land, marks, change, dig, cells }
}

const [TURF, ROCK, TUNNEL, FAR] = [
  [0, -1, 0],
  [0, -2, 0],
  [1, -2, 0],
  [9, -1, 0],
]

describe('marks', () => {
  it('notes holes under the sky, and no tunnel', () => {
    const { dig, cells } = worker()
    dig('collect', [TURF, ROCK, TUNNEL])
    assert.deepEqual(cells('hole'), [TURF, ROCK])
  })

  it('gives up a hole that a user has had dug deeper', () => {
    const { dig, cells } = worker()
    dig('collect', [TURF, FAR])
    dig('digDown', [ROCK])
    assert.deepEqual(cells('hole'), [FAR])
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
