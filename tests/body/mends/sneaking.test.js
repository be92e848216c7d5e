const assert = require('node:assert/strict')
const { it } = require('node:test')
const { tellOfSneaking } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/sneaking')
const { botOnFloor } = require('./bot-on-floor')

/** How many `entity_action` packets a bot sends that sneaks and stands up again. */
async function actions(test, version, mend) {
  const { bot, heard, tell } = await botOnFloor(test, version, mend)
  for (const state of [true, false]) bot.setControlState('sneak', state)
  await tell()
  return heard.filter((name) => name === 'entity_action').length
}

it('is still needed: the stock library sneaks unseen on 1.21.4', async (test) => {
  assert.equal(await actions(test, '1.21.4'), 0)
})

it('tells of sneaking in the way that each version reads', async (test) => {
  for (const [version, count] of Object.entries({ '1.21.1': 2, '1.21.4': 2, '1.21.6': 0 })) {
    assert.equal(await actions(test, version, tellOfSneaking), count, version)
  }
})
