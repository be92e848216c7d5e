const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Vec3 } = require('vec3')
const { Trial, area } = require('./trial')

const BODY = '../../../services/bot-runtime/minehive_runtime/body'
const { within } = require(`${BODY}/motion/goals`)
const { travel } = require(`${BODY}/motion/travel`)

const trip = (trial, [x, y, z]) => trial.play(travel(trial.task, within(new Vec3(x + 0.5, y, z + 0.5), 0)))
const isOpen = (trial, cell) => trial.land.terrain.at(...cell).opened

/** A passage along x, deep in rock that the bot may not dig. */
function passage(options) {
  const trial = new Trial({ from: [0, -9, 0], ...options })
  trial.land.fill([0, -9, 0], [6, -8, 0], 'air')
  return trial
}

for (const facing of ['north', 'south', 'west', 'east']) {
  for (const half of ['top', 'bottom']) {
    it(`drops into a cellar through a hatch (${facing}, ${half}), and shuts it`, async () => {
      const trial = passage()
      trial.land.fill([2, -12, 0], [5, -11, 0], 'air').set([2, -10, 0], `oak_trapdoor[facing=${facing},half=${half}]`)
      assert.equal(await trip(trial, [5, -12, 0]), 'arrived')
      assert.equal(isOpen(trial, [2, -10, 0]), false)
    })
  }
}

it('takes stairs that lie under hatches, down and up', async () => {
  const trial = passage()
  const hatches = [3, 4].map((x) => [x, -10, 0])
  trial.land.fill([3, -11, 0], [4, -11, 0], 'air').fill([4, -12, 0], [8, -11, 0], 'air').set([2, -10, 0], 'air')
  for (const hatch of hatches) trial.land.set(hatch, 'oak_trapdoor[facing=north,half=top]')
  for (const cell of [
    [8, -12, 0],
    [0, -9, 0],
  ]) {
    assert.equal(await trip(trial, cell), 'arrived')
    assert.ok(!hatches.some((hatch) => isOpen(trial, hatch)))
  }
})

const gate = (trial, wood = 'oak') => trial.land.set([3, -9, 0], `${wood}_trapdoor[facing=west,half=bottom,open=true]`)

it('folds down a trapdoor that serves as a gate, from either side, and puts it up again', async () => {
  const trial = passage()
  gate(trial)
  for (const x of [6, 0])
    assert.deepEqual([await trip(trial, [x, -9, 0]), isOpen(trial, [3, -9, 0])], ['arrived', true])
})

it('touches none that it can walk around, that is of iron, or that it is kept out of', async () => {
  const [roomy, iron] = [passage(), passage()]
  const keptOut = passage({ areas: [area('keep_out', [3, -9, 0], [3, -9, 0])] })
  gate(roomy).fill([0, -9, 1], [6, -8, 1], 'air')
  roomy.onTick = () => assert.ok(isOpen(roomy, [3, -9, 0]))
  gate(iron, 'iron')
  gate(keptOut)
  const endings = await Promise.all([roomy, iron, keptOut].map((trial) => trip(trial, [6, -9, 0])))
  assert.deepEqual(endings, ['arrived', 'no_path', 'no_path'])
})
