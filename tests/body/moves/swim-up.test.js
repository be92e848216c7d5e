const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, move } = require('./trial')

it('swims up a flooded shaft and hops out', async () => {
  const trial = new Trial({ from: [0, -4, 0] })
  trial.land.fill([0, -4, 0], [0, -1, 0], 'water')
  assert.deepEqual(await trial.arrivesAt([1, 0, 0]), [...Array(3).fill(move('swim-up')), move('step-up')])
})

it('rises no higher than the surface', async () => {
  const trial = new Trial({ from: [0, -4, 0] })
  trial.land.fill([0, -4, 0], [0, -3, 0], 'water').fill([0, -2, 0], [0, -1, 0], 'air')
  assert.equal(await trial.pathTo([1, 0, 0]), null)
})
