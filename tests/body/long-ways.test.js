const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Vec3 } = require('vec3')
const { cellsOf } = require('./made-up-land')
const { Trial } = require('./moves/trial')

const BODY = '../../services/bot-runtime/minehive_runtime/body'
const { within } = require(`${BODY}/motion/goals`)
const { RoughMap } = require(`${BODY}/motion/rough-route`)
const { travel } = require(`${BODY}/motion/travel`)

const trip = (trial, place) => trial.play(travel(trial.task, within(place, 1)))

it('takes a rough route to a cave under a lake by way of the shore', async () => {
  const { task, land } = new Trial({ movement: {}, items: { iron_pickaxe: 1 } })
  land.fill([-12, -12, -12], [11, -1, 11], 'water')
  const route = await new RoughMap().route(task, { x: 0, y: -1, z: 0 }, { x: 0, y: -28, z: 0 })
  const besideTheLake = route.filter(({ y }) => y >= -12 && y < -4)
  assert.equal(route.at(-1).y, -28)
  assert.ok(besideTheLake.length > 0 && besideTheLake.every(({ kind }) => kind === 'rock'))
})

it('comes up from a far cave and walks, instead of tunnelling all the way', async () => {
  const trial = new Trial({ from: [0, -12, 0], movement: {}, items: { iron_pickaxe: 1, dirt: 16 } })
  trial.land.fill([-1, -12, -1], [1, -11, 1], 'air')
  assert.equal(await trip(trial, new Vec3(90.5, 0, 0.5)), 'arrived')
  assert.equal([...cellsOf([20, -14, -8], [90, -1, 8])].filter(trial.land.isAir).length, 0)
})

/** On the crown of a tree that is too high to drop from. */
function upATree() {
  const trial = new Trial({ from: [0, 20, 0], movement: {} })
  trial.land.fill([-2, 17, -2], [2, 19, 2], 'jungle_leaves[distance=1]').fill([0, 0, 0], [0, 18, 0], 'jungle_log')
  return trial
}

it('digs down through the trunk of a tall tree that it has to leave', async () => {
  const trial = upATree()
  assert.equal(await trip(trial, new Vec3(20.5, 0, 0.5)), 'arrived')
  assert.ok(trial.ticks.every(({ y }, tick) => tick < 10 || trial.ticks[tick - 10].y - y <= 3.5))
})

it('spares the trunk of a tree house', async () => {
  const trial = upATree()
  trial.land.fill([-2, 16, -2], [2, 16, 2], 'oak_planks').set([0, 16, 0], 'jungle_log')
  await trip(trial, new Vec3(20.5, 0, 0.5))
  assert.equal([...cellsOf([0, 0, 0], [0, 18, 0])].filter(trial.land.isAir).length, 0)
})
