// What a client can read of monsters, arrows and boats, over a real connection.

const assert = require('node:assert/strict')
const { acknowledged, received, sideBySide, until } = require('./clients')

/** The values that one of an entity's metadata fields has been given. */
const valuesOf = (bot, entity, name) =>
  received(bot, 'entity_metadata')
    .filter(({ entityId }) => entityId === entity.id)
    .flatMap(({ metadata }) => metadata)
    .filter(({ key }) => key === bot.registry.entitiesByName[entity.name].metadataKeys.indexOf(name))
    .map(({ value }) => value)

const spawnOf = (bot, type) =>
  until(() => received(bot, 'spawn_entity').find((packet) => packet.type === bot.registry.entitiesByName[type].id))

const speedOf = ({ velocity: { x, y, z } }) => Math.hypot(x, y, z) / 8000

sideBySide('a client sees', ['time set midnight', 'difficulty hard'], {
  async "a skeleton's drawn bow, and its arrow's owner and velocity"(scene, bot) {
    const skeleton = await scene.summon(bot, 'skeleton', [5, 0, 0], '')
    const arrow = await spawnOf(bot, 'arrow')
    assert.equal(skeleton.heldItem.name, 'bow')
    assert.equal(valuesOf(bot, skeleton, 'living_entity_flags')[0], 1)
    assert.ok(arrow.objectData === skeleton.id && arrow.velocity.x < 0 && Math.abs(speedOf(arrow) - 1.6) < 0.1)
    const hit = await until(() => received(bot, 'damage_event').find(({ entityId }) => entityId === bot.entity.id))
    assert.ok(hit.sourceCauseId === skeleton.id + 1 && hit.sourceDirectId > arrow.entityId)
  },

  async 'which potion a witch throws, and where it bursts'(scene, bot) {
    await scene.summon(bot, 'witch', [5, 0, 0])
    const { entityId } = await spawnOf(bot, 'potion')
    await until(() => received(bot, 'world_event').some(({ effectId }) => effectId === 2002))
    const [{ components }] = valuesOf(bot, { id: entityId, name: 'potion' }, 'item_stack')
    assert.equal(components[0].data.potionId, 28)
  },

  async "a slime's size, and an enderman's anger and what it carries"(scene, bot) {
    const slime = await scene.summon(bot, 'slime', [-6, 0, 0], '{Size:3,NoAI:1b}')
    await scene.rcon(`effect give ${bot.username} resistance infinite 4`)
    await scene.rcon(`fill ${scene.at(-25, 0, -25)} ${scene.at(25, 0, 25)} poppy`)
    const enderman = await scene.summon(bot, 'enderman', [5, 0, 0])
    await until(() => valuesOf(bot, enderman, 'carry_state').length > 0)
    await scene.rcon(`damage ${enderman.uuid} 1 player_attack by ${bot.username}`)
    await until(() => valuesOf(bot, enderman, 'creepy')[0])
    assert.deepEqual(valuesOf(bot, enderman, 'carry_state'), [bot.registry.blocksByName.poppy.defaultState])
    assert.deepEqual(valuesOf(bot, slime, 'size'), [4])
  },

  async 'its own arrow stick, and picks it up'(scene, bot) {
    await scene.give(bot, 'bow', 'arrow')
    await bot.lookAt(scene.block(0, 0, 1).offset(0.5, 0, 0), true)
    bot.activateItem()
    await bot.waitForTicks(20)
    bot.deactivateItem()
    const { entityId } = await spawnOf(bot, 'arrow')
    await until(() => received(bot, 'collect').some(({ collectedEntityId }) => collectedEntityId === entityId))
    assert.deepEqual(valuesOf(bot, { id: entityId, name: 'arrow' }, 'in_ground'), [true])
    assert.equal(await scene.count(bot, 'arrow'), 1)
  },

  async 'a boat that it puts down, boards, steers and leaves'(scene, bot) {
    await scene.rcon(`fill ${scene.at(1, -2, -3)} ${scene.at(7, -1, 3)} water`)
    await scene.give(bot, 'oak_boat')
    await acknowledged(bot, 'use_item', { hand: 0, rotation: { x: -90, y: 35 } })
    const boat = await until(() => bot.nearestEntity(({ name }) => name === 'oak_boat'))
    bot.mount(boat)
    await until(() => bot.vehicle === boat)
    const there = boat.position.offset(2, 0, 0)
    bot._client.write('vehicle_move', { ...there, yaw: -90, pitch: 0, onGround: false })
    await until(async () => Math.abs((await scene.read(bot, 'Pos[0]')) - there.x) < 0.01)
    bot._client.write('vehicle_move', { ...there.offset(0, 0, 5), yaw: -90, pitch: 0, onGround: false })
    assert.equal((await until(() => received(bot, 'vehicle_move')[0])).z, there.z)
    bot._client.write('entity_action', { entityId: bot.entity.id, actionId: 'start_sneaking', jumpBoost: 0 })
    await until(() => received(bot, 'set_passengers').at(-1).passengers.length === 0)
  },
})
