// Health, hunger and fights, as a plain mineflayer client sees them.

const assert = require('node:assert/strict')
const { DAMAGE_TYPES } = require('../../world/minehive_world/living/damage-types')
const { droppedItems, received, settled, sideBySide, until } = require('./clients')

const hits = (bot, type, victim = bot.entity) =>
  received(bot, 'damage_event').filter(
    (hit) => hit.entityId === victim.id && hit.sourceTypeId === DAMAGE_TYPES[type].id,
  )
const metadata = (bot, entity, name) =>
  entity.metadata[bot.registry.entitiesByName[entity.name].metadataKeys.indexOf(name)]
const isBurning = (bot) => Boolean(metadata(bot, bot.entity, 'shared_flags') & 1)
const firstWound = async (bot) =>
  (await until(() => received(bot, 'update_health').find(({ health }) => health < 20))).health

sideBySide('survival', ['time set midnight', 'gamerule naturalRegeneration false'], {
  async 'a zombie walks round a wall, and its blow names it and knocks the player back'(scene, bot) {
    await scene.rcon(`fill ${scene.at(4, 0, -3)} ${scene.at(4, 0, 3)} cobblestone_wall`)
    const zombie = await scene.summon(bot, 'zombie', [8, 0, 0])
    assert.equal(await firstWound(bot), 17.5)
    assert.equal(hits(bot, 'mob_attack')[0].sourceCauseId, zombie.id + 1)
    await until(() => bot.entity.position.xzDistanceTo(scene.block(0.5, 0, 0.5)) > 1)
  },

  async 'a creeper hisses, hurts and leaves a hole'(scene, bot) {
    await scene.rcon(`effect give ${bot.username} resistance 60 3`)
    // Too far off to hiss before the player has been shown it.
    await scene.summon(bot, 'creeper', [6, 0, 0])
    const { x, y, z } = await until(() => bot.health < 20 && received(bot, 'explosion')[0])
    assert.equal(received(bot, 'sound_effect').length, 1)
    assert.ok(await scene.isBlock([x, y - 1, z].map(Math.floor).join(' '), 'air'))
  },

  async 'hunger empties the bar, and bread fills it'(scene, bot) {
    await scene.rcon(`effect give ${bot.username} hunger 30 255`)
    await until(() => bot.food === 0)
    await scene.rcon(`effect clear ${bot.username}`)
    await scene.give(bot, 'bread 2')
    await bot.consume()
    await until(() => bot.food === 5 && bot.heldItem.count === 1)
    assert.ok(received(bot, 'entity_status').some(({ entityStatus }) => entityStatus === 9))
  },

  async 'a fall of ten blocks costs seven points'(scene, bot) {
    await scene.rcon(`tp ${bot.username} ${scene.at(0, 10, 0)}`)
    assert.equal(await firstWound(bot), 13)
  },

  async 'lava burns on after one has left it, until water puts it out'(scene, bot) {
    await scene.rcon(`effect give ${bot.username} resistance 60 4`)
    await scene.put(bot, [0, -1, 0], 'lava')
    await until(() => hits(bot, 'lava')[0] && isBurning(bot))
    await scene.move(bot, 6, 0)
    await until(() => hits(bot, 'on_fire')[0])
    await scene.put(bot, [6, -1, 0], 'water')
    await until(() => !isBurning(bot))
  },

  async 'a diver hears of their own air'(scene, bot) {
    await scene.rcon(`fill ${scene.at(0, -3, 0)} ${scene.at(0, -1, 0)} water`)
    await until(() => metadata(bot, bot.entity, 'air_supply') < 280)
    assert.ok((await scene.read(bot, 'Air')) < 280)
  },

  async 'the dead drop what they carry, and come back whole at their spawn point'(scene, bot) {
    await scene.give(bot, 'diamond 3')
    await scene.rcon(`spawnpoint ${bot.username} ${scene.at(12, 0, 0)}`)
    assert.equal(await scene.rcon(`kill ${bot.username}`), `Killed ${bot.username}`)
    await until(() => received(bot, 'respawn')[0] && bot.health === 20)
    await until(() => bot.entity.position.equals(scene.block(12.5, 0, 0.5)))
    assert.equal(received(bot, 'death_combat_event')[0].message.value.translate.value, 'death.attack.genericKill')
    assert.deepEqual(bot.inventory.items(), [])
    assert.equal((await until(() => droppedItems(bot)[0])).getDroppedItem().count, 3)
  },

  async 'a sword kills a cow, wears, and leaves beef'(scene, bot) {
    await scene.give(bot, 'diamond_sword')
    const cow = await scene.summon(bot, 'cow', [2, 0, 0], `{NoAI:1b,Health:1f,CustomName:'"Daisy"'}`)
    assert.equal(await scene.read('@e[name=Daisy,limit=1]', 'Health'), 1)
    bot.attack(cow)
    // The beef may slide within reach before it is seen to lie there.
    const loot = () => [...droppedItems(bot).map((item) => item.getDroppedItem()), ...bot.inventory.items()]
    await until(() => loot().some((item) => item?.name === 'beef') && !cow.isValid)
    assert.equal(bot.heldItem.durabilityUsed, 1)
  },

  async 'armour is put on by a click, seen by others, and worn by their blows'(scene, bot) {
    const rival = await scene.join('Rival', 2, 0)
    await scene.give(bot, 'iron_chestplate')
    bot.activateItem()
    const seen = await until(() => rival.players[bot.username].entity)
    await until(() => seen.equipment[4]?.name === 'iron_chestplate')
    rival.attack(seen)
    await until(() => bot.inventory.slots[6].durabilityUsed === 1)
    assert.equal(hits(bot, 'player_attack')[0].sourceCauseId, rival.entity.id + 1)
  },

  async "an item summoned at a player's feet is seen to be picked up"(scene, bot) {
    await scene.rcon(`summon item ${scene.at(0, 0, 0)} {Item:{id:"apple"}}`)
    await until(() => received(bot, 'collect')[0])
  },

  async 'a blow from out of reach misses, and one at an item gets a kick'(scene, bot) {
    const pig = await scene.summon(bot, 'pig', [8, 0, 0], '{NoAI:1b}')
    bot.attack(pig)
    await settled(bot)
    assert.equal(await scene.read(pig.uuid, 'Health'), 10)
    bot.attack(await scene.summon(bot, 'item', [3, 0, 0], '{Item:{id:"minecraft:stick",count:2}}'))
    await until(() => received(bot, 'kick_disconnect')[0])
  },
})
