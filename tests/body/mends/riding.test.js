const assert = require('node:assert/strict')
const { once } = require('node:events')
const { it } = require('node:test')
const { mendRiding } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/riding')
const { standInBot } = require('./stand-in-bot')

/** What a bot thinks that it rides after it has got on and off. */
async function vehicleAfterRide(test, mend) {
  const { bot, visit, caughtUp } = await standInBot(test, mend)
  const entityId = 900
  visit.write('entity_head_rotation', { entityId, headYaw: 0 })
  const mounted = once(bot, 'mount')
  visit.write('set_passengers', { entityId, passengers: [bot.entity.id] })
  await mounted
  visit.write('set_passengers', { entityId, passengers: [] })
  await caughtUp()
  return bot.vehicle
}

it('is still needed: the stock library rides on after it has got off', async (test) => {
  assert.equal((await vehicleAfterRide(test)).id, 900)
})

it('sees that the bot has got off', async (test) => {
  assert.equal(await vehicleAfterRide(test, mendRiding), null)
})
