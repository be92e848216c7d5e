const assert = require('node:assert/strict')
const { it } = require('node:test')
const { againstUsing } = require('../../services/bot-runtime/minehive_runtime/body/skills/use/stations')
const { Trial } = require('./moves/trial')

function obstacle(blocks) {
  const { land, task } = new Trial()
  for (const [cell, block] of blocks) land.set(cell, block)
  return againstUsing(task, { x: 2, y: 0, z: 0 })?.message
}

it('knows which blocks hold a lid down', () => {
  const under = (station, block) =>
    obstacle([
      [[2, 0, 0], station],
      [[2, 1, 0], block],
    ])
  assert.match(under('chest', 'stone'), /the stone at 2, 1, 0 is on its lid/)
  for (const block of ['glass', 'oak_slab', 'oak_stairs', 'oak_leaves', 'chest', 'glowstone', 'ice', 'tnt'])
    assert.equal(under('chest', block), undefined, block)
  assert.equal(under('barrel', 'stone'), undefined)
})

it('minds the other half of a double chest', () => {
  for (const [chest, x, z] of [
    ['facing=north,type=left', 3, 0],
    ['facing=north,type=right', 1, 0],
    ['facing=east,type=left', 2, 1],
  ]) {
    assert.match(
      obstacle([
        [[2, 0, 0], `chest[${chest}]`],
        [[x, 1, z], 'stone'],
      ]),
      /on its lid/,
    )
  }
})
