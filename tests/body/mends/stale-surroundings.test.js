const assert = require('node:assert/strict')
const { randomUUID } = require('node:crypto')
const { it } = require('node:test')
const {
  forgetSurroundings,
} = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/stale-surroundings')
const { standInBot } = require('./stand-in-bot')

async function keepsCow(test, mend) {
  const { bot, visit, caughtUp } = await standInBot(test, mend)
  const still = { x: 0, y: 0, z: 0 }
  const pose = { ...still, pitch: 0, yaw: 0, headPitch: 0, objectData: 0, velocity: still }
  visit.write('spawn_entity', {
    entityId: 77,
    objectUUID: randomUUID(),
    type: bot.registry.entitiesByName.cow.id,
    ...pose,
  })
  visit.moveTo('minecraft:the_nether')
  await caughtUp()
  return 77 in bot.entities
}

it('forgets the entities that stock mineflayer keeps in another dimension', async (test) => {
  assert.equal(await keepsCow(test), true)
  assert.equal(await keepsCow(test, forgetSurroundings), false)
})
