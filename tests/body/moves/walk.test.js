const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, area, move } = require('./trial')

const walk = move('walk')

it('runs along level ground without a halt, and comes to rest in the middle of the last cell', async () => {
  const trial = new Trial()
  assert.deepEqual(await trial.arrivesAt([6, 0, 0]), Array(6).fill(walk))
  assert.ok(trial.ticks.filter(({ x }) => x > 1 && x < 5).every(({ sprint, onGround }) => sprint && onGround))
  assert.ok(Math.abs(trial.ticks.at(-1).x - 6.5) < 0.2)
})

it('does not sprint when it is hungry', async () => {
  const trial = new Trial()
  trial.bot.food = 6
  await trial.arrivesAt([6, 0, 0])
  assert.ok(trial.ticks.every(({ sprint }) => !sprint))
})

it('digs through stone, but not through planks', async () => {
  const trial = new Trial({ from: [0, -8, 0], items: { stone_pickaxe: 1 }, movement: {} })
  trial.land.fill([0, -8, 0], [0, -7, 0], 'air')
  assert.deepEqual(await trial.arrivesAt([2, -8, 0]), [walk, walk])
  assert.equal(trial.count('cobblestone'), 4)
  trial.land.fill([3, -8, 0], [3, -7, 0], 'oak_planks')
  assert.equal(await trial.pathTo([3, -8, 0]), null)
})

it('goes round a keep-out area', async () => {
  const trial = new Trial({ areas: [area('keep_out', [2, 0, -1], [2, 2, 1])] })
  await trial.arrivesAt([4, 0, 0])
  assert.ok(!trial.ticks.some(({ x, z }) => Math.floor(x) === 2 && z >= -1 && z < 2))
})

it('gives up a path when a block turns up in it', async () => {
  const trial = new Trial()
  trial.onTick = () => trial.land.set([4, 1, 0], 'oak_planks')
  assert.equal((await trial.walkTo([6, 0, 0])).progress, 'changed')
  assert.ok(trial.bot.entity.position.x < 3.7)
})

it('digs no tunnel under sand that holds back water', async () => {
  const trial = new Trial({ from: [0, -8, 0], movement: {}, items: { iron_pickaxe: 1 } })
  trial.land.fill([0, -8, 0], [0, -7, 0], 'air').fill([2, -6, 0], [2, -5, 0], 'sand')
  const passesUnder = async () => (await trial.pathTo([4, -8, 0])).some(({ x, y, z }) => `${[x, y, z]}` === '2,-8,0')
  trial.land.fill([2, -9, -1], [2, -7, -1], 'obsidian').fill([2, -9, 1], [2, -7, 1], 'obsidian')
  assert.ok(await passesUnder())
  trial.land.set([2, -4, 0], 'water')
  assert.ok(!(await passesUnder()))
})

it('does not walk along the top of panes, from which it would slip', async () => {
  const trial = new Trial({ from: [0, 6, 0] })
  trial.land.fill([0, 5, 0], [6, 5, 0], 'hopper')
  assert.ok(await trial.pathTo([6, 6, 0]))
  trial.land.fill([2, 5, 0], [4, 5, 0], 'glass_pane')
  assert.equal(await trial.pathTo([6, 6, 0]), null)
})
