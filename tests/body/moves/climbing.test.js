const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, area, move } = require('./trial')

const ladder = move('ladder')

for (const vine of ['vine[east=true]', 'twisting_vines_plant', 'weeping_vines_plant', 'cave_vines_plant']) {
  for (const lowest of [0, 1]) {
    it(`climbs ${vine} from level ${lowest} to a ledge, and down again`, async () => {
      const trial = new Trial()
      trial.land.set([2, 5, 0], 'stone').fill([1, lowest, 0], [1, lowest ? 9 : 5, 0], vine)
      assert.deepEqual(await trial.arrivesAt([2, 6, 0]), [move('walk'), ladder])
      assert.deepEqual(await trial.arrivesAt([0, 0, 0]), [ladder, move('walk')])
    })
  }
}

it('does not slide down a vine that ends high above the ground', async () => {
  const trial = new Trial({ from: [2, 9, 0] })
  trial.land.set([2, 8, 0], 'stone').fill([1, 6, 0], [1, 8, 0], 'cave_vines_plant')
  assert.equal(await trial.pathTo([0, 0, 0]), null)
})

it('climbs scaffolding to its top or to a floor halfway, and sinks down again', async () => {
  const trial = new Trial()
  trial.land.fill([1, 0, 0], [1, 7, 0], 'scaffolding[distance=0]').set([2, 4, 0], 'stone')
  for (const cell of [
    [2, 5, 0],
    [1, 8, 0],
    [0, 0, 0],
  ])
    assert.ok((await trial.arrivesAt(cell)).includes(move('scaffolding')))
})

/** A cellar 8 deep, whose ladder is on the east wall of its shaft and ends under the trapdoor. */
function cellar(trapdoor, y = -1, options = {}) {
  const trial = new Trial(options)
  trial.land.fill([1, -8, 0], [2, -7, 0], 'air').fill([2, -8, 0], [2, y - 1, 0], 'ladder[facing=west]')
  trial.land.set([2, y, 0], trapdoor)
  return trial
}

for (const [half, y, open] of [
  ['top', -1, false],
  ['bottom', -1, false],
  ['bottom', 0, false],
  ['top', -1, true],
  ['top', -4, false],
]) {
  it(`goes down and up through a trapdoor (${half}, y ${y}, open ${open}), and leaves it as it was`, async () => {
    const trial = cellar(`oak_trapdoor[facing=west,half=${half},open=${open}]`, y)
    if (y < -1) trial.land.fill([2, y + 1, 0], [2, -1, 0], 'ladder[facing=west]')
    for (const cell of [
      [1, -8, 0],
      [4, 0, 0],
    ]) {
      await trial.arrivesAt(cell)
      assert.equal(trial.land.terrain.at(2, y, 0).opened, open)
    }
  })
}

it('finds no way through an iron trapdoor, one that does not carry on the ladder, or one that is kept out of', async () => {
  const areas = [area('keep_out', [2, -1, 0], [2, -1, 0])]
  for (const trial of [
    cellar('iron_trapdoor[facing=west,half=top]'),
    cellar('oak_trapdoor[facing=north,half=top]'),
    cellar('oak_trapdoor[facing=west,half=top]', -1, { areas }),
  ])
    assert.equal(await trial.pathTo([1, -8, 0]), null)
})
