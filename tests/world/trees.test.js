// Leaves that decay and saplings that grow, counted tick by tick.

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Vec3 } = require('vec3')
const { blocksBetween } = require('../../world/minehive_world/terrain/terrain')
const { steppedWorld } = require('./clients')

const QUICK = ['gamerule randomTickSpeed 400', 'gamerule doDaylightCycle false', 'time set noon']

const countOf = ({ terrain }, name) =>
  [...blocksBetween(new Vec3(-8, -60, -8), new Vec3(12, -48, 12))].filter((at) => terrain.blockAt(at).name === name)
    .length

test('leaves last within six steps of a log or when a player placed them, and the rest decay and drop', () => {
  const { world, run, pass, isBlock } = steppedWorld([
    ...['setblock 0 -55 0 oak_log', 'fill 1 -55 0 8 -55 0 oak_leaves', 'fill -8 -52 4 8 -52 12 oak_leaves'],
    'setblock 0 -55 -5 oak_leaves[persistent=true]',
  ])
  pass(10)
  QUICK.forEach(run)
  pass(150)
  assert.ok(isBlock('6 -55 0', 'oak_leaves[distance=6]'))
  assert.equal(countOf(world, 'oak_leaves'), 7)
  assert.ok([...world.items].some(({ stack }) => stack.name === 'oak_sapling'))
})

test('a sapling grows into a tree, whose leaves stay until its last log is gone', () => {
  for (const kind of ['oak', 'birch', 'spruce', 'acacia', 'jungle', 'cherry']) {
    const { world, run, pass, ticksUntil, isBlock } = steppedWorld([...QUICK, `setblock 4 -60 4 ${kind}_sapling`])
    ticksUntil(() => isBlock('4 -60 4', `${kind}_log`))
    assert.ok(isBlock('4 -61 4', 'dirt'))
    const leaves = countOf(world, `${kind}_leaves`)
    pass(40)
    assert.ok(leaves > 20 && countOf(world, `${kind}_leaves`) === leaves, kind)
    run(`fill 4 -60 4 4 -48 4 air replace ${kind}_log`)
    pass(150)
    assert.equal(countOf(world, `${kind}_leaves`), 0)
  }
})

test('a sapling needs light and room, and dark oak needs four', () => {
  const { run, pass, ticksUntil, isBlock } = steppedWorld([
    ...[...QUICK, 'time set midnight', 'setblock 4 -60 4 oak_sapling'],
    ...['setblock -6 -60 4 oak_sapling', 'setblock -6 -57 4 glass', 'setblock 4 -60 -6 dark_oak_sapling'],
  ])
  pass(300)
  assert.ok(isBlock('4 -60 4', 'oak_sapling[stage=0]'))
  run('time set noon')
  pass(600)
  assert.ok(
    isBlock('4 -60 4', 'oak_log') && isBlock('-6 -60 4', 'oak_sapling') && isBlock('4 -60 -6', 'dark_oak_sapling'),
  )
  run('fill 4 -60 -6 5 -60 -5 dark_oak_sapling')
  ticksUntil(() => isBlock('4 -60 -6', 'dark_oak_log'))
  assert.ok(isBlock('5 -56 -5', 'dark_oak_log'))
})

test('bone meal grows a sapling at once, in a few tries', () => {
  const { al, clickOn, isBlock } = steppedWorld(['give Al bone_meal 64', 'setblock 3 -60 0 birch_sapling'])
  for (let click = 0; click < 30; click++) clickOn([3, -60, 0])
  assert.ok(isBlock('3 -60 0', 'birch_log'))
  assert.ok(al.inventory.held.count > 34 && al.inventory.held.count <= 62)
})
