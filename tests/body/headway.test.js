const assert = require('node:assert/strict')
const { test } = require('node:test')
const { towards } = require('../../services/bot-runtime/minehive_runtime/body/motion/goals')
const { Headway } = require('../../services/bot-runtime/minehive_runtime/body/motion/headway')

/** How many walks between these cells end badly before the trip is given up. */
function walksBeforeStuck(cellAfter, progress) {
  const headway = new Headway(towards({ x: 0, y: 200, z: 0 }, 1, () => false))
  let walks = 0
  for (; !headway.isStuck && walks < 200; walks++) headway.noteWalk(cellAfter(walks), cellAfter(walks + 1), progress)
  return walks
}

test('a climb goes on though every block of it ends in a mishap', () => {
  for (const progress of ['stumbled', 'changed'])
    assert.equal(
      walksBeforeStuck((y) => ({ x: 0, y, z: 0 }), progress),
      200,
    )
})

test('a bot that gets nowhere gives up', () => {
  assert.equal(
    walksBeforeStuck(() => ({ x: 0, y: 0, z: 0 }), 'stumbled'),
    6,
  )
  assert.equal(
    walksBeforeStuck(() => ({ x: 0, y: 0, z: 0 }), 'changed'),
    20,
  )
})

test('so does one that climbs and falls back over and over', () => {
  assert.equal(
    walksBeforeStuck((walks) => ({ x: 0, y: (walks % 2) * 20, z: 0 }), 'stumbled'),
    7,
  )
})

test('and one that is carried ever further off', () => {
  assert.equal(
    walksBeforeStuck((x) => ({ x, y: 0, z: 0 }), 'stumbled'),
    106,
  )
})
