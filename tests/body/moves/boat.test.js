const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, area, move } = require('./trial')

/** The moves across a lake of some width, which is too long to walk around. */
async function across(width, options, change = () => {}) {
  const trial = new Trial({ items: { oak_boat: 1 }, ...options })
  trial.land.fill([0, 0, -4], [width + 1, 2, -4], 'bedrock').fill([0, 0, 4], [width + 1, 2, 4], 'bedrock')
  trial.land.fill([-1, 0, -4], [-1, 2, 4], 'bedrock').fill([1, -1, -3], [width, -1, 3], 'water')
  change(trial.land)
  return (await trial.pathTo([width + 1, 0, 0])).filter((stride) => stride.move === move('boat'))
}

it('rows most of the way over a wide lake', async () => {
  assert.ok((await across(40)).at(-1).x >= 36)
})

it('steers around an island without getting out', async () => {
  const strides = await across(40, {}, (land) => land.set([22, -1, 0], 'stone'))
  assert.ok(strides.at(-1).x >= 36 && strides.slice(1).every(({ from }) => from.move === move('boat')))
})

it('swims where that is quicker, without a boat, and where it may put none', async () => {
  assert.deepEqual(await across(10), [])
  assert.deepEqual(await across(40, { items: {} }), [])
  assert.deepEqual(await across(40, { areas: [area('protected', [0, -1, -4], [40, 0, 4])] }), [])
})
