const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, move } = require('./trial')

/** Two towers, with three blocks of air between them. */
function onTower(dirt) {
  const trial = new Trial({ from: [0, 6, 0], items: { dirt } })
  trial.land.fill([0, 0, 0], [0, 5, 0], 'stone').fill([4, 0, 0], [4, 5, 0], 'stone')
  return trial
}

it('on a site, lays a scaffold before each step', async () => {
  const trial = onTower(3)
  const site = trial.buildsOn([0, 0, 0], [4, 6, 0])
  assert.deepEqual(await trial.arrivesAt([4, 6, 0]), [...Array(3).fill(move('bridge')), move('walk')])
  assert.ok(trial.ticks.every(({ y }) => y === 6))
  assert.equal(site.standingScaffolds(trial.land.terrain).length, 3)
})

it('does not start a bridge that it cannot finish', async () => {
  const trial = onTower(2)
  trial.buildsOn([0, 0, 0], [4, 6, 0])
  assert.equal(await trial.pathTo([4, 6, 0]), null)
})

it('builds none on a trip, where it would stay', async () => {
  assert.equal(await onTower(8).pathTo([4, 6, 0]), null)
})
