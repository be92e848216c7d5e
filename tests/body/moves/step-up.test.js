const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, move } = require('./trial')

const stepUp = move('step-up')

it('jumps up one block after another', async () => {
  const trial = new Trial()
  trial.land.set([1, 0, 0], 'stone').fill([2, 0, 0], [2, 1, 0], 'stone')
  assert.deepEqual(await trial.arrivesAt([2, 2, 0]), [stepUp, stepUp])
})

it('walks onto a slab without a jump', async () => {
  const trial = new Trial()
  trial.land.set([1, 0, 0], 'stone_slab')
  await trial.arrivesAt([1, 1, 0])
  assert.ok(trial.ticks.every(({ jump }) => !jump))
})

it('gets onto neither a wall of two blocks nor a fence', async () => {
  const trial = new Trial()
  trial.land.fill([1, 0, 0], [1, 1, 0], 'stone').set([-1, 0, 0], 'oak_fence')
  assert.equal(await trial.pathTo([1, 2, 0]), null)
  assert.equal(await trial.pathTo([-1, 1, 0]), null)
})

it('cuts a stair, with room for the jump', async () => {
  const trial = new Trial({ from: [0, -8, 0], items: { stone_pickaxe: 1 }, movement: {} })
  trial.land.fill([0, -8, 0], [0, -7, 0], 'air')
  assert.deepEqual(await trial.arrivesAt([1, -7, 0]), [stepUp])
  assert.equal(trial.blockAt([0, -6, 0]), 'air')
})
