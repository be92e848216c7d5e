const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Vec3 } = require('vec3')
const { cellsOf } = require('./made-up-land')
const { Trial, area } = require('./moves/trial')

const BODY = '../../services/bot-runtime/minehive_runtime/body'
const { within } = require(`${BODY}/motion/goals`)
const { travel } = require(`${BODY}/motion/travel`)

/** An island of grass over a deep drop, so that a search which fails ends soon. A ledge floats above it. */
function onIsland(options = {}) {
  const trial = new Trial({ from: [0, 40, 0], movement: {}, ...options })
  trial.land.fill([-3, 38, -2], [4, 38, 2], 'bedrock').fill([-3, 39, -2], [4, 39, 2], 'grass_block')
  trial.land.set([4, 43, 0], 'bedrock').set([9, 39, 0], 'bedrock')
  return trial
}

const [LEDGE, ACROSS] = [new Vec3(4.5, 44, 0.5), new Vec3(9.5, 40, 0.5)]
const trip = (trial, place, options) => trial.play(travel(trial.task, within(place, 0), options))
const dips = ({ land }) => [...cellsOf([-3, 39, -2], [4, 39, 2])].filter(land.isAir).length

it('digs the dirt that it lacks to climb with', async () => {
  const trial = onIsland()
  assert.equal(await trip(trial, LEDGE), 'arrived')
  assert.ok(dips(trial) >= 3 && dips(trial) <= 6, `${dips(trial)}`)
})

it('digs dirt for a treetop without first searching all the land for another way up', async () => {
  const trial = new Trial({ movement: {} })
  trial.land.set([3, 6, 0], 'oak_leaves')
  const columns = new Set()
  const column = trial.land.terrain.column.bind(trial.land.terrain)
  trial.land.terrain.column = (x, z) => columns.add(Math.max(Math.abs(x), Math.abs(z))) && column(x, z)
  assert.equal(await trip(trial, new Vec3(3.5, 7, 0.5)), 'arrived')
  assert.ok(Math.max(...columns) <= 4, `It read chunks ${Math.max(...columns)} away.`)
})

it('bridges a gap that it cannot leap, with dirt that it has or digs', async () => {
  const [carrying, lacking] = [onIsland({ items: { dirt: 8 } }), onIsland()]
  for (const trial of [carrying, lacking]) assert.equal(await trip(trial, ACROSS), 'arrived')
  assert.deepEqual([dips(carrying), carrying.count('dirt'), dips(lacking) > 0], [0, 4, true])
})

it('builds no bridge above a building', async () => {
  const trial = onIsland({ items: { dirt: 8 }, movement: { dig: false } })
  trial.land.fill([6, 35, -12], [7, 35, 12], 'oak_planks')
  assert.equal(await trip(trial, ACROSS), 'no_path')
})

it('digs none where it may not, on a short errand, or where dirt would not help', async () => {
  const keeping = onIsland()
  keeping.task.keep.add('dirt')
  const walled = onIsland()
  walled.land.set([4, 44, 0], 'bedrock')
  for (const [trial, options] of [
    [onIsland({ movement: { dig: false } })],
    [onIsland({ areas: [area('protected', [-3, 39, -2], [4, 39, 2])] })],
    [onIsland(), { detourSeconds: 20 }],
    [keeping],
    [walled],
  ])
    assert.deepEqual([await trip(trial, LEDGE, options), dips(trial)], ['no_path', 0])
})
