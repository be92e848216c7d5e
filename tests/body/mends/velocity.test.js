const assert = require('node:assert/strict')
const { it } = require('node:test')
const { keepVelocities } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/velocity')
const { botOnFloor } = require('./bot-on-floor')

const HIT = { x: 0.4, y: 0.36, z: 0 }

/** How far a hit throws the bot. */
async function knockback(test, version, velocity, mend) {
  const { bot, tell } = await botOnFloor(test, version, mend)
  await tell('entity_velocity', { entityId: 1, velocity })
  await bot.waitForTicks(20)
  return bot.entity.position.x - 8
}

it('is still needed: the stock library is not knocked back', async (test) => {
  assert.equal(await knockback(test, '1.21.9', HIT), 0)
})

it('is knocked back as far from 1.21.9 on as before it', async (test) => {
  const before = await knockback(test, '1.21.8', { x: HIT.x * 8000, y: HIT.y * 8000, z: 0 }, keepVelocities)
  assert.ok(before > 1.5 && before < 2.5, `${before}`)
  for (const version of ['1.21.9', '26.1']) {
    assert.ok(Math.abs((await knockback(test, version, HIT, keepVelocities)) - before) < 0.02, version)
  }
})
