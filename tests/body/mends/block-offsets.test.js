const assert = require('node:assert/strict')
const { it } = require('node:test')
const { offsetBlocks } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/block-offsets')
const { stopAtCorners } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/corners')
const { EVERY_BLOCK, faultsAmong } = require('./rough-walks')

for (const name of ['bamboo', 'pointed_dripstone']) {
  it(`is still needed: the stock library walks into ${name}`, () => {
    assert.ok(faultsAmong([name], []).has('into a block'))
  })

  it(`meets ${name} where the server has it`, () => {
    assert.deepEqual(faultsAmong([name], [stopAtCorners, offsetBlocks]), new Set())
  })
}

it('is set back by no other block', () => {
  assert.deepEqual(faultsAmong(EVERY_BLOCK, [stopAtCorners, offsetBlocks]), new Set())
})
