const assert = require('node:assert/strict')
const { it } = require('node:test')
const { stopAtCorners } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/corners')
const { faultsAmong } = require('./rough-walks')

const LEDGES = ['stone', 'oak_stairs', 'oak_slab', 'snow', 'oak_fence']

it('is still needed: the stock library slips round corners', () => {
  assert.deepEqual(faultsAmong(LEDGES, []), new Set(['through a block']))
})

it('takes no step among walls, stairs and slabs that the server sets back', () => {
  assert.deepEqual(faultsAmong(LEDGES, [stopAtCorners]), new Set())
})
