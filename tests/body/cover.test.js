const assert = require('node:assert/strict')
const { it } = require('node:test')

const BODY = '../../services/bot-runtime/minehive_runtime/body'
const { Cover } = require(`${BODY}/world/terrain/cover`)
const { UNLOADED } = require(`${BODY}/world/terrain/states`)

it('finds no way down to a block whose land the server has taken away', () => {
  let looks = 0
  function at() {
    assert.ok(++looks < 1000, 'It looks upwards for ever.')
    return UNLOADED
  }
  assert.equal(new Cover({ at, sectionAt: () => undefined }).of({ name: 'stone' }, 5, 10, 5), Infinity)
})
