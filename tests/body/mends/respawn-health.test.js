const assert = require('node:assert/strict')
const { once } = require('node:events')
const { it } = require('node:test')
const { mendRespawnHealth } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/respawn-health')
const { standInBot } = require('./stand-in-bot')

async function respawned(test, mend, healthBefore) {
  const scene = await standInBot(test, mend)
  scene.visit.sendHealth(healthBefore)
  await scene.caughtUp()
  scene.visit.respawn()
  return scene
}

it('stock mineflayer stays dead after a respawn that tells no health', async (test) => {
  const stock = await respawned(test, undefined, 0)
  await stock.caughtUp()
  const { bot } = await respawned(test, mendRespawnHealth, 0)
  await once(bot, 'spawn')
  assert.deepEqual([bot.isAlive, bot.health], [true, 20])
  assert.deepEqual([stock.bot.isAlive, stock.bot.health], [false, 0])
})

it('keeps its health through a portal', async (test) => {
  const { bot } = await respawned(test, mendRespawnHealth, 7)
  await once(bot, 'spawn')
  assert.deepEqual([bot.health, bot.food], [7, 17])
})
