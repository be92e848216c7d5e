const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Vec3 } = require('vec3')
const { numberActions } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/sequence-numbers')
const { standInBot } = require('./stand-in-bot')

async function numbersOf(test, mend) {
  const { bot, visit, caughtUp } = await standInBot(test, mend)
  const numbers = []
  visit.client.on('packet', ({ sequence }) => sequence === undefined || numbers.push(sequence))
  bot.lookAt = async () => {}
  bot.activateItem()
  bot.deactivateItem()
  await bot.activateBlock({ position: new Vec3(0, 0, 0) })
  bot.activateItem()
  await caughtUp()
  return numbers
}

it('numbers uses and placements in one row, which stock mineflayer does not', async (test) => {
  assert.deepEqual(await numbersOf(test), [1, 0, 0, 2])
  assert.deepEqual(await numbersOf(test, numberActions), [1, 0, 2, 3])
})
