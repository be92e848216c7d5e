const assert = require('node:assert/strict')
const { it } = require('node:test')
const {
  forgetEffectsOnRespawn,
} = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/stale-effects')
const { standInBot } = require('./stand-in-bot')

async function effectsAfterRespawn(test, mend) {
  const { bot, visit, caughtUp } = await standInBot(test, mend)
  const give = (effectId) =>
    visit.write('entity_effect', { entityId: bot.entity.id, effectId, amplifier: 2, duration: 6000, flags: 0 })
  give(3)
  visit.respawn()
  give(2)
  await caughtUp()
  return Object.keys(bot.entity.effects)
}

it('forgets the effects that stock mineflayer keeps after a respawn', async (test) => {
  assert.deepEqual(await effectsAfterRespawn(test), ['2', '3'])
  assert.deepEqual(await effectsAfterRespawn(test, forgetEffectsOnRespawn), ['2'])
})
