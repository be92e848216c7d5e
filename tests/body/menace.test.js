const assert = require('node:assert/strict')
const { test } = require('node:test')
const { mostPressing } = require('../../services/bot-runtime/minehive_runtime/body/skills/fight/menace')

const menace = (name, distance, more) => ({
  name,
  distance,
  shoots: name === 'skeleton',
  isHunting: true,
  isDrawnOff: false,
  isAtGuard: false,
  ...more,
})

test('a guard lets a zombie come, but goes out to meet an archer or a creeper before it notices anybody', () => {
  assert.equal(mostPressing([menace('zombie', 15), menace('skeleton', 22)]), undefined)
  for (const name of ['skeleton', 'creeper']) assert.ok(mostPressing([menace(name, 18, { isHunting: false })]))
  assert.ok(mostPressing([menace('zombie', 15, { isAtGuard: true })]))
})

test('a guard takes on first what would harm its ward soonest', () => {
  const [zombie, archer, creeper] = [menace('zombie', 6), menace('skeleton', 14), menace('creeper', 8)]
  assert.equal(mostPressing([zombie, archer]), archer)
  assert.equal(mostPressing([zombie, archer, creeper]), creeper)
  assert.equal(mostPressing([zombie, { ...archer, isDrawnOff: true }]), zombie)
})

test('a guard does not dither between two that are about as pressing', () => {
  const [near, inHand] = [menace('zombie', 5), menace('zombie', 8)]
  assert.equal(mostPressing([near, inHand], inHand), inHand)
  assert.equal(mostPressing([menace('zombie', 1), inHand], inHand).distance, 1)
})
