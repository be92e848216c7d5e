const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, move } = require('./trial')

const drop = move('drop')

function onColumn(height, movement) {
  const trial = new Trial({ from: [0, height, 0], movement: { dig: false, ...movement } })
  trial.land.fill([0, 0, 0], [0, height - 1, 0], 'stone')
  return trial
}

it('steps off an edge three blocks high, and no higher', async () => {
  assert.deepEqual(await onColumn(3).arrivesAt([1, 0, 0]), [drop])
  assert.equal(await onColumn(4).pathTo([1, 0, 0]), null)
})

it('drops further if it may, while that costs no more than half its health', async () => {
  assert.deepEqual(await onColumn(6, { max_drop: 6 }).arrivesAt([1, 0, 0]), [drop])
  const weak = onColumn(6, { max_drop: 6 })
  weak.bot.health = 5
  assert.equal(await weak.pathTo([1, 0, 0]), null)
})

it('never drops onto farmland', async () => {
  const trial = onColumn(1)
  trial.land.fill([-1, -1, -1], [1, -1, 1], 'farmland')
  assert.equal(await trial.pathTo([1, 0, 0]), null)
})

it('digs straight down', async () => {
  const trial = new Trial({ items: { stone_pickaxe: 1 }, movement: {} })
  assert.deepEqual(await trial.arrivesAt([0, -2, 0]), [drop, drop])
})
