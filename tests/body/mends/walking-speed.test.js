const assert = require('node:assert/strict')
const { it } = require('node:test')
const { PlayerState } = require('prismarine-physics')
const { heedWalkingSpeed } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/walking-speed')
const { botOnFloor } = require('./bot-on-floor')

const UUIDS = {
  sprinting: '662a6b8d-da3e-4c1c-8813-96ea6097278d',
  'effect.speed': '91aeaa56-376b-4498-935b-2f7f68070635',
}

/** `paceWith` tells the bot of modifiers, and gives its next step from rest as a share of an ordinary one. */
async function walker(test, version, mend) {
  const { bot, tell, loginPacket } = await botOnFloor(test, version, mend)
  const idOf = (name) => (bot.registry.version['<']('1.21') ? UUIDS[name] : `minecraft:${name}`)
  function step(sprint = false) {
    const state = new PlayerState(bot, { forward: true, back: false, left: false, right: false, sprint })
    bot.physics.simulatePlayer(state, { getBlock: (point) => bot.blockAt(point) })
    return state.pos.distanceTo(bot.entity.position)
  }
  const ordinary = step()
  const pace = (sprint) => Math.round((100 * step(sprint)) / ordinary) / 100
  async function paceWith(shares) {
    const modifiers = Object.entries(shares).map(([name, amount]) => ({ uuid: idOf(name), amount, operation: 2 }))
    const names = { key: 'generic.movement_speed', name: 'minecraft:generic.movement_speed' }
    await tell('entity_update_attributes', { entityId: 1, properties: [{ ...names, value: 0.1, modifiers }] })
    return pace('sprinting' in shares)
  }
  return { paceWith, pace, respawn: (copyMetadata) => tell('respawn', { ...loginPacket, copyMetadata }) }
}

for (const version of ['1.20.4', '1.21.1', '26.1']) {
  it(`is still needed: the stock library ignores speed on ${version}`, async (test) => {
    assert.equal(await (await walker(test, version)).paceWith({ 'effect.speed': 0.4 }), 1)
  })

  it(`walks as fast as the server says on ${version}, and counts sprinting once`, async (test) => {
    const { paceWith } = await walker(test, version, heedWalkingSpeed)
    assert.equal(await paceWith({ 'effect.speed': 0.4 }), 1.4)
    assert.equal(await paceWith({ 'effect.speed': -0.15 }), 0.85)
    assert.equal(await paceWith({ 'effect.speed': 0.4, sprinting: 0.3 }), 1.82)
    assert.equal(await paceWith({}), 1)
  })
}

it('keeps its speed through a portal, and loses it with its life', async (test) => {
  const { paceWith, pace, respawn } = await walker(test, '26.1', heedWalkingSpeed)
  await paceWith({ 'effect.speed': 0.4 })
  await respawn(3)
  assert.equal(pace(), 1.4)
  await respawn(0)
  assert.equal(pace(), 1)
})
