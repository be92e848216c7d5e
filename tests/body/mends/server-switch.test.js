const assert = require('node:assert/strict')
const { it } = require('node:test')
const { mendServerSwitch } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/server-switch')
const { standInBot } = require('./stand-in-bot')

async function loadsAfterSwitch(test, mend) {
  const { visit, caughtUp } = await standInBot(test, mend)
  await visit.reconfigure()
  await visit.configure()
  visit.place()
  await caughtUp()
  return visit.all('player_loaded').length
}

/** What the bot hands to its serializer when it swings its arm during the configuration. */
async function writtenInConfiguration(test, mend) {
  const { bot, visit } = await standInBot(test, mend)
  await visit.reconfigure()
  const write = test.mock.method(bot._client.serializer, 'write', () => true)
  bot.swingArm()
  bot._client.write('keep_alive', { keepAliveId: 1n })
  return write.mock.calls.map((call) => call.arguments[0].name)
}

it('stock mineflayer never tells the second server that it has loaded', async (test) => {
  assert.equal(await loadsAfterSwitch(test), 1)
  assert.equal(await loadsAfterSwitch(test, mendServerSwitch), 2)
})

it('stock mineflayer writes packets of the game during a configuration', async (test) => {
  assert.deepEqual(await writtenInConfiguration(test), ['arm_animation', 'keep_alive'])
  assert.deepEqual(await writtenInConfiguration(test, mendServerSwitch), ['keep_alive'])
})
