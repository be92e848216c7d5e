const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, move } = require('./trial')

/** Two wells, 4 deep, and a flooded passage of some length between their feet. Nothing else leads out of the first. */
function sump(length, options) {
  const trial = new Trial({ from: [-1, -6, 0], ...options })
  const far = length + 1
  trial.land.fill([-1, -6, 0], [0, -4, 0], 'air').fill([far, -6, 0], [far + 1, -4, 0], 'air')
  trial.land.fill([0, -10, 0], [far, -9, 0], 'water')
  for (const x of [0, far]) trial.land.fill([x, -8, 0], [x, -7, 0], 'water')
  return { trial, goal: [far + 1, -6, 0] }
}

const leastAir = (trial) => Math.min(...trial.ticks.map(({ air }) => air))

for (const length of [1, 4, 14]) {
  it(`dives through a flooded passage of ${length} with air to spare`, async () => {
    const { trial, goal } = sump(length)
    assert.ok((await trial.arrivesAt(goal)).includes(move('dive')))
    assert.ok(leastAir(trial) >= 60 && leastAir(trial) < 300, `${leastAir(trial)}`)
  })
}

it('plans no dive that a breath would not outlast', async () => {
  const { trial, goal } = sump(17)
  assert.equal(await trial.pathTo(goal), null)
})

it('fills its lungs before it dives', async () => {
  const { trial, goal } = sump(14)
  trial.air = 20
  await trial.arrivesAt(goal)
  assert.ok(trial.ticks.every(({ air, y }) => y > -8 || air >= 60))
})

it('breathes at an air pocket on a way that is too long for one breath', async () => {
  const { trial, goal } = sump(26)
  trial.land.set([13, -8, 0], 'air')
  await trial.arrivesAt(goal)
  assert.ok(leastAir(trial) >= 60)
})

it('ends a path under water only where the air lasts for the way back too', async () => {
  const { trial } = sump(14)
  assert.ok(await trial.pathTo([5, -10, 0]))
  assert.equal(await trial.pathTo([9, -10, 0]), null)
})

it('gives up a dive for which the air has become too short, and swims back', async () => {
  const { trial, goal } = sump(14)
  trial.onTick = () => {
    if (trial.bot.entity.position.x > 1.5) trial.air = Math.min(trial.air, 120)
  }
  assert.equal((await trial.walkTo(goal)).progress, 'changed')
  trial.onTick = () => {}
  assert.ok(await trial.swimsToAir())
  assert.ok(trial.bot.entity.position.x < 1 && leastAir(trial) > 0)
})

it('passes under a wall that hangs into deep water', async () => {
  const trial = new Trial({ from: [-1, -6, 0] })
  trial.land.fill([-1, -6, 0], [5, -4, 0], 'air').fill([0, -16, 0], [4, -7, 0], 'water')
  trial.land.fill([2, -8, 0], [2, -4, 0], 'stone')
  await trial.arrivesAt([5, -6, 0])
})

it('does not dive into a column of bubbles', async () => {
  const { trial, goal } = sump(4)
  trial.land.fill([2, -10, 0], [2, -9, 0], 'bubble_column')
  assert.equal(await trial.pathTo(goal), null)
})

it('swims to a hole in the ice, however little air it has', async () => {
  const trial = new Trial({ from: [0, -4, 0] })
  trial.land.fill([-8, -8, -3], [8, -2, 3], 'water').fill([-8, -1, -3], [8, -1, 3], 'ice').set([6, -1, 2], 'water')
  trial.air = 40
  assert.ok(await trial.swimsToAir())
  assert.deepEqual(trial.bot.entity.position.floored().toArray().toSpliced(1, 1), [6, 2])
})
