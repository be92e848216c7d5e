const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, move } = require('./trial')

it('crosses open ground diagonally, in every direction', async () => {
  for (const x of [-3, 3]) {
    for (const z of [-3, 3]) assert.deepEqual(await new Trial().arrivesAt([x, 0, z]), Array(3).fill(move('cut-corner')))
  }
})

it('walks round a corner that has a block or a fire on it', async () => {
  for (const block of ['stone', 'fire']) {
    const trial = new Trial()
    trial.land.set([1, 0, 0], block)
    assert.deepEqual(await trial.arrivesAt([1, 0, 1]), [move('walk'), move('walk')])
  }
})
