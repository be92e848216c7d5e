const assert = require('node:assert/strict')
const { it } = require('node:test')
const fc = require('fast-check')

const PAGE = '../../services/gateway/minehive_gateway/dashboard/page'

function step(id, bot, status, started_seconds = null, ended_seconds = null, after = []) {
  return { id, bot, status, started_seconds, ended_seconds, after, estimate_seconds: 10 }
}

it('lays steps out as they happened, and the rest after what they wait for', async () => {
  const { schedule } = await import(`${PAGE}/core/schedule.js`)
  const steps = [
    step('early', 'Ada', 'done', 1, 3),
    step('stored without a start', 'Cy', 'done', null, 12),
    step('late', 'Ada', 'running', 3),
    step('next', 'Bob', 'waiting'),
    step('on time', 'Bob', 'running', 15),
    step('last', 'Ada', 'waiting', null, null, ['next', 'dropped']),
  ]
  const slots = Object.fromEntries(schedule(steps, 20).map(({ step, start, end }) => [step.id, [start, end]]))
  assert.deepEqual(slots, {
    early: [1, 3],
    'stored without a start': [2, 12],
    late: [3, 20],
    'on time': [15, 25],
    next: [25, 35],
    last: [35, 45],
  })
})

it('frames every bot, and then holds still', async () => {
  const { framing, onScreen } = await import(`${PAGE}/map/camera.js`)
  const [coordinate, side] = [fc.integer({ min: -10_000, max: 10_000 }), fc.integer({ min: 200, max: 2000 })]
  const points = fc.array(fc.record({ x: coordinate, z: coordinate }), { minLength: 1 })
  const property = fc.property(points, fc.record({ width: side, height: side }), (bots, size) => {
    const camera = framing({ x: 0, z: 0, zoom: 0 }, bots, size)
    for (const [left, top] of bots.map(({ x, z }) => onScreen(camera, size, x, z))) {
      assert.ok(left > 0 && left < size.width && top > 0 && top < size.height)
    }
    assert.deepEqual(framing(camera, bots, size), camera)
  })
  await fc.assert(property, { seed: 1 })
})
