const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, area } = require('./trial')

/** A bot just under the ice of a lake that has no opening. */
function underIce(depth, options) {
  const trial = new Trial({ from: [0, -3, 0], movement: {}, ...options })
  trial.land.fill([-6, -1 - depth, -6], [6, -2, 6], 'water').fill([-6, -1, -6], [6, -1, 6], 'ice')
  return trial
}

for (const [depth, items] of [
  [2, {}],
  [3, {}],
  [5, {}],
  [12, { stone_pickaxe: 1 }],
]) {
  it(`breaks the ice over ${depth} blocks of water before its air is gone`, async () => {
    const trial = underIce(depth, { items })
    assert.ok(await trial.swimsToAir())
    assert.equal(trial.blockAt([0, -1, 0]), 'air')
    assert.ok(trial.ticks.every(({ air }) => air > 60))
  })
}

it('gets through the ice over deep water by hand on one breath and half its health', async () => {
  const trial = underIce(12)
  assert.ok(await trial.swimsToAir())
  // Without air, each second costs 2 health.
  assert.ok(
    trial.ticks.every(({ air }) => air > -120),
    `${Math.min(...trial.ticks.map(({ air }) => air))}`,
  )
})

it('leaves the ice of a protected area whole', async () => {
  const trial = underIce(3, { areas: [area('protected', [-9, -9, -9], [9, 0, 9])] })
  assert.equal(await trial.swimsToAir(), false)
})
