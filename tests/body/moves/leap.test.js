const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, area, move } = require('./trial')

const leap = move('leap')

/** The bot stands on a column, and another rises beyond a gap. `goal` is the cell on top of that. */
function twoColumns(gap, { height = 5, direction: [dx, dz] = [1, 0], ...options } = {}) {
  const trial = new Trial({ from: [0, height, 0], ...options })
  const [x, z] = [dx * (gap + 1) || 0, dz * (gap + 1) || 0]
  trial.land.fill([0, 0, 0], [0, height - 1, 0], 'stone').fill([x, 0, z], [x, height - 1, z], 'stone')
  return Object.assign(trial, { goal: [x, height, z] })
}

/** Whether it would leap two blocks after a change to the trial. */
async function leapsAfter(change, options) {
  const trial = twoColumns(2, options)
  change(trial)
  return (await trial.pathTo(trial.goal))?.some((stride) => stride.move === leap) ?? false
}

for (const gap of [1, 2]) {
  it(`leaps a gap of ${gap} in each direction, from wherever it came to rest, and never sprints`, async () => {
    for (const direction of leap.directions) {
      for (const [dx, dz] of [[0, 0], ...leap.directions]) {
        const trial = twoColumns(gap, { direction })
        trial.bot.entity.position.translate(dx * 0.18, 0, dz * 0.18)
        assert.deepEqual(await trial.arrivesAt(trial.goal), [leap])
        assert.ok(trial.ticks.every(({ y, sprint }) => y >= 5 && !sprint))
      }
    }
  })
}

it('runs up, leaps from stone to stone round a corner, and runs on', async () => {
  const trial = new Trial({ from: [-3, 5, 0] })
  trial.land.fill([-3, 4, 0], [0, 4, 0], 'stone').set([3, 4, 0], 'stone').fill([3, 4, 2], [3, 4, 4], 'dirt_path')
  const walk = move('walk')
  assert.deepEqual(await trial.arrivesAt([3, 5, 4]), [walk, walk, walk, leap, leap, walk, walk])
})

it('leaps no wider gap, and walks through a shallow one', async () => {
  const wide = twoColumns(3)
  assert.equal(await wide.pathTo(wide.goal), null)
  assert.equal(await leapsAfter(() => {}, { height: 1 }), false)
})

it('needs room for its head all the way', async () => {
  for (const x of [0, 1, 2, 3]) assert.equal(await leapsAfter(({ land }) => land.set([x, 7, 0], 'stone')), false)
  const trial = twoColumns(2)
  trial.land.fill([0, 8, 0], [3, 8, 0], 'stone')
  await trial.arrivesAt(trial.goal)
})

it('neither leaves nor lands on farmland, ice or soul sand', async () => {
  for (const block of ['farmland', 'packed_ice', 'soul_sand']) {
    for (const x of [0, 3]) assert.equal(await leapsAfter(({ land }) => land.set([x, 4, 0], block)), false)
  }
})

it('leaps over water, but not where a miss would end in or beside lava, or on farmland', async () => {
  assert.ok(await leapsAfter(({ land }) => land.fill([1, -1, 0], [2, -1, 0], 'water')))
  for (const block of ['lava', 'magma_block', 'farmland']) {
    for (const cell of ['1 -1 0', '2 -1 0', '2 -1 1']) {
      assert.equal(await leapsAfter(({ land }) => land.set(cell.split(' ').map(Number), block)), false)
    }
  }
})

it('leaps over no fall that would cost more than half its health, nor over a ledge above one', async () => {
  assert.ok(await leapsAfter(() => {}, { height: 13 }))
  assert.equal(await leapsAfter(() => {}, { height: 14 }), false)
  assert.equal(await leapsAfter(({ bot }) => Object.assign(bot, { health: 3 })), false)
  assert.equal(await leapsAfter(({ land }) => land.fill([1, 15, 0], [2, 15, 0], 'stone'), { height: 20 }), false)
})

it('does not leap through a keep-out area, or under an effect that changes a jump', async () => {
  assert.equal(await leapsAfter(() => {}, { areas: [area('keep_out', [1, 0, 0], [1, 9, 0])] }), false)
  const slow = ({ bot }) => {
    const { id } = bot.registry.effectsByName.Slowness
    bot.entity.effects[id] = { id, amplifier: 0 }
  }
  assert.equal(await leapsAfter(slow), false)
})

it('says that it stumbled when the far side goes in mid-air', async () => {
  const trial = twoColumns(2)
  trial.onTick = () => trial.bot.entity.onGround || trial.land.fill([3, 0, 0], [3, 4, 0], 'air')
  assert.equal((await trial.walkTo(trial.goal)).progress, 'stumbled')
})

it('does not leap from a pile onto the wall of a hut', async () => {
  const trial = new Trial({ items: { dirt: 2 } })
  trial.land.fill([2, 0, -2], [6, 1, 2], 'sandstone').fill([3, 0, -1], [5, 1, 1], 'air').set([5, 0, 1], 'chest')
  assert.equal(await trial.pathTo([4, 0, 0]), null)
})
