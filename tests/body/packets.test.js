const assert = require('node:assert/strict')
const { it } = require('node:test')
const fc = require('fast-check')
const { fillGrid, toss } = require('../../services/bot-runtime/minehive_runtime/body/hands/clicks')

const SEEDED = { seed: 1, numRuns: 200 }
const stacksOfSticks = fc
  .array(fc.integer({ min: 1, max: 64 }), { minLength: 1, maxLength: 12 })
  .map((counts) => counts.map((count, index) => ({ slot: 10 + index, name: 'stick', count })))
const total = (counts) => counts.reduce((sum, count) => sum + count, 0)

/** Vanilla's left and right clicks, for one kind of item. */
function play(stacks, clicks) {
  const slots = new Map(stacks.map(({ slot, count }) => [slot, count]))
  const thrown = []
  let cursor = 0
  for (const { slot, mouseButton } of clicks) {
    const there = slots.get(slot) ?? 0
    const taken = mouseButton ? Math.ceil(there / 2) : there
    const put = cursor === 0 ? -taken : Math.min(mouseButton ? 1 : cursor, 64 - there)
    if (slot === -999) thrown.push(put)
    else slots.set(slot, there + put)
    cursor -= put
  }
  return { slots, thrown, cursor }
}

it('fills each cell of a grid exactly and leaves the cursor empty', async () => {
  const property = fc.property(stacksOfSticks, fc.integer({ min: 1, max: 9 }), fc.nat(), (stacks, size, pick) => {
    const most = Math.min(64, Math.floor(total(stacks.map(({ count }) => count)) / size))
    fc.pre(most > 0)
    const runs = 1 + (pick % most)
    const cells = Array.from({ length: size }, (_, index) => ({ slot: 1 + index, name: 'stick' }))
    const { slots, cursor } = play(stacks, fillGrid(stacks, cells, runs))
    assert.deepEqual([cursor, ...cells.map(({ slot }) => slots.get(slot))], [0, ...Array(size).fill(runs)])
  })
  await fc.assert(property, SEEDED)
})

it('tosses the exact count, one drop for each stack', async () => {
  const property = fc.property(stacksOfSticks, fc.nat(), (stacks, pick) => {
    const stick = 1 + (pick % total(stacks.map(({ count }) => count)))
    const { thrown, cursor } = play(stacks, toss(stacks, { stick }))
    assert.deepEqual([cursor, total(thrown)], [0, stick])
    assert.ok(thrown.length <= stacks.length)
  })
  await fc.assert(property, SEEDED)
})
