const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, area, move } = require('./trial')

const ladder = move('ladder')

function byTower(lowestRung, options) {
  const trial = new Trial(options)
  trial.land.fill([2, 0, 0], [2, 5, 0], 'stone').fill([1, lowestRung, 0], [1, 5, 0], 'ladder[facing=west]')
  return trial
}

for (const lowestRung of [0, 1]) {
  it(`climbs a ladder from rung ${lowestRung}, and slides down it again`, async () => {
    const trial = byTower(lowestRung)
    assert.deepEqual(await trial.arrivesAt([2, 6, 0]), [ladder, ladder])
    assert.deepEqual(await trial.arrivesAt([0, 0, 0]), [ladder, move('walk')])
  })
}

it('does not climb through a keep-out area', async () => {
  assert.equal(await byTower(0, { areas: [area('keep_out', [1, 3, 0], [1, 3, 0])] }).pathTo([2, 6, 0]), null)
})

it('is not for a builder, whose ladders may be unfinished', async () => {
  const trial = byTower(0)
  trial.buildsOn([1, 0, 0], [2, 6, 0])
  assert.equal(await trial.pathTo([2, 6, 0]), null)
})
