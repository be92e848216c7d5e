const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, move } = require('./trial')

const lower = move('lower')

it('comes down its own pillar, and has the dirt back', async () => {
  const trial = new Trial({ items: { dirt: 4 } })
  trial.buildsOn([1, 0, 0], [4, 6, 4])
  await trial.arrivesAt([0, 4, 0])
  assert.deepEqual((await trial.arrivesAt([0, 3, 0])).concat(await trial.arrivesAt([0, 2, 0])), [lower, lower])
  assert.equal(trial.count('dirt'), 2)
})

it('comes down from a high ledge on two scaffolds, each put under the other', async () => {
  const trial = new Trial({ from: [0, 8, 0], items: { dirt: 2 } })
  trial.land.set([0, 7, 0], 'stone')
  trial.buildsOn([0, 0, 0], [0, 8, 0])
  assert.deepEqual(await trial.arrivesAt([1, 5, 0]), [move('bridge'), lower, lower, lower])
  assert.deepEqual([trial.blockAt([1, 4, 0]), trial.count('dirt')], ['dirt', 1])
})

it('digs out no dirt that is not a scaffold', async () => {
  const trial = new Trial({ from: [0, 1, 0], movement: {} })
  trial.land.set([0, 0, 0], 'dirt')
  trial.buildsOn([1, 0, 0], [4, 6, 4])
  assert.equal(await trial.pathTo([0, 0, 0]), null)
})
