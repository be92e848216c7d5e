// Powder snow, berry bushes and ice, counted tick by tick.

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { breakBlock } = require('../../world/minehive_world/breaking')
const { steppedWorld } = require('./clients')

const standingIn = (block, ...commands) =>
  steppedWorld(['gamerule naturalRegeneration false', 'tp Al 0.5 -60 0.5', `setblock 0 -60 0 ${block}`, ...commands])

test('powder snow takes a point every two seconds after seven, unless one wears leather', () => {
  const { al, pass } = standingIn('powder_snow')
  pass(135)
  assert.equal(al.health, 20)
  pass(4 + 120)
  assert.equal(al.health, 17)
  const clad = standingIn('powder_snow', 'item replace entity Al armor.head with leather_helmet')
  clad.pass(300)
  assert.equal(clad.al.health, 20)
})

test('a grown berry bush pricks only whoever moves in it', () => {
  for (const [age, health] of [
    [0, 20],
    [1, 19],
  ]) {
    const { al, pass } = standingIn(`sweet_berry_bush[age=${age}]`)
    pass(80)
    assert.equal(al.health, 20)
    al.position = al.position.offset(0.05, 0, 0)
    pass(1)
    assert.equal(al.health, health)
  }
})

test('ice that a player breaks melts, unless it is over nothing', () => {
  const { world, al } = steppedWorld(['setblock 3 -60 0 ice', 'setblock 3 -58 0 ice'])
  const left = [-58, -60].map((y) => {
    const place = al.position.clone().set(3, y, 0)
    breakBlock(world, place, { drops: true, tool: null })
    return world.terrain.blockAt(place).name
  })
  assert.deepEqual(left, ['air', 'water'])
})
