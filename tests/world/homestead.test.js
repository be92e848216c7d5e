// Containers, doors, beds, buckets and crops, worked by a plain mineflayer client.

const assert = require('node:assert/strict')
const { Vec3 } = require('vec3')
const { droppedItems, received, settled, sideBySide, until } = require('./clients')

const UP = new Vec3(0, 1, 0)
const idOf = (bot, item) => bot.registry.itemsByName[item].id
const dropped = (bot) => droppedItems(bot).map((item) => item.getDroppedItem()?.name)
const wasTold = (bot, key) => received(bot, 'system_chat').some(({ content }) => content.value.translate.value === key)

async function click(bot, position) {
  await bot.activateBlock(bot.blockAt(position))
  await settled(bot)
}

sideBySide('homestead', [], {
  async 'a smoker lights, shows its progress and cooks'(scene, bot) {
    await scene.give(bot, 'beef', 'coal')
    const smoker = await bot.openFurnace(await scene.put(bot, [2, 0, 0], 'smoker'))
    await smoker.putInput(idOf(bot, 'beef'), null, 1)
    await smoker.putFuel(idOf(bot, 'coal'), null, 1)
    await until(() => smoker.totalFuel === 800 && smoker.outputItem())
    assert.ok(await scene.isBlock(scene.at(2, 0, 0), 'smoker[lit=true]'))
    await smoker.takeOutput()
    await until(async () => (await scene.count(bot, 'cooked_beef')) === 1)
  },

  async 'a chest keeps what is put in, and spills it when broken'(scene, bot) {
    await scene.give(bot, 'stick 9')
    const chest = await bot.openContainer(
      await scene.put(bot, [4, 0, 0], 'chest{Items:[{Slot:5b,id:"apple",count:2}]}'),
    )
    await chest.deposit(idOf(bot, 'stick'), null, 7)
    await settled(bot)
    assert.match(
      await scene.rcon(`data get block ${scene.at(4, 0, 0)} Items`),
      /\[{count: 7, Slot: 0b, id: "minecraft:stick"}, {count: 2, Slot: 5b, id: "minecraft:apple"}]$/,
    )
    await scene.put(bot, [4, 0, 0], 'air destroy')
    await until(() => String(dropped(bot).sort()) === 'apple,chest,stick' && !bot.currentWindow)
  },

  async 'two chests side by side open as one'(scene, bot) {
    await scene.give(bot, 'chest 2')
    for (const x of [0, 1]) await bot.placeBlock(bot.blockAt(scene.block(x, -1, 3)), UP)
    assert.equal((await bot.openContainer(bot.blockAt(scene.block(0, 0, 3)))).inventoryStart, 54)
  },

  async 'a chest stays shut when it is locked or covered'(scene, bot) {
    await click(bot, (await scene.put(bot, [2, 0, 0], 'chest{lock:{items:"minecraft:stick"}}')).position)
    assert.ok(wasTold(bot, 'container.isLocked'))
    await scene.put(bot, [0, 1, 2], 'stone')
    await click(bot, (await scene.put(bot, [0, 0, 2], 'chest')).position)
    assert.deepEqual(received(bot, 'open_window'), [])
  },

  async 'a wall beside a door decides its hinge, slabs combine, and a lilac is two blocks'(scene, bot) {
    const place = async (item, x, y, z) => {
      await scene.rcon(`clear ${bot.username}`)
      await scene.give(bot, item)
      await bot.placeBlock(bot.blockAt(scene.block(x, y, z)), UP).catch(() => {})
      await settled(bot)
    }
    await scene.put(bot, [-1, 0, 3], 'stone')
    await place('oak_door', 0, -1, 3)
    assert.ok(await scene.isBlock(scene.at(0, 0, 3), 'oak_door[facing=south,hinge=right]'))
    await scene.put(bot, [-2, 0, 0], 'oak_slab')
    await scene.rcon(`clear ${bot.username}`)
    await scene.give(bot, 'oak_slab')
    await click(bot, scene.block(-2, 0, 0))
    assert.ok(await scene.isBlock(scene.at(-2, 0, 0), 'oak_slab[type=double]'))
    await place('lilac', 2, -1, 0)
    assert.ok(await scene.isBlock(scene.at(2, 1, 0), 'lilac[half=upper]'))
    await scene.put(bot, [2, 1, 0], 'air destroy')
    assert.ok(await scene.isBlock(scene.at(2, 0, 0), 'air'))
  },

  async 'a door is two blocks that open and break together, and iron stays shut'(scene, bot) {
    await scene.give(bot, 'oak_door')
    await bot.placeBlock(bot.blockAt(scene.block(0, -1, 3)), UP)
    await click(bot, scene.block(0, 0, 3))
    assert.ok(await scene.isBlock(scene.at(0, 1, 3), 'oak_door[half=upper,open=true,facing=south]'))
    await scene.put(bot, [0, 1, 3], 'air destroy')
    assert.ok(await scene.isBlock(scene.at(0, 0, 3), 'air'))
    await until(() => String(dropped(bot)) === 'oak_door')
    await click(bot, (await scene.put(bot, [2, 0, 0], 'iron_trapdoor')).position)
    assert.ok(await scene.isBlock(scene.at(2, 0, 0), 'iron_trapdoor[open=false]'))
  },

  async 'a bucket pours where the player looks, puts out fire, and fills again'(scene, bot) {
    await scene.give(bot, 'water_bucket')
    await scene.put(bot, [3, -1, 0], 'netherrack')
    await scene.put(bot, [3, 0, 0], 'fire')
    await bot.lookAt(scene.block(0.5, 0, 0.5), true)
    bot.activateItem()
    await until(() => scene.isBlock(scene.at(3, 0, 0), 'water[level=3]'))
    assert.equal(bot.heldItem.name, 'bucket')
    await bot.look(0, -Math.PI / 2, true)
    bot.activateItem()
    await until(() => bot.heldItem.name === 'water_bucket')
    await until(() => scene.isBlock(scene.at(3, 0, 0), 'air'))
  },

  async 'sand is seen to fall, and smothers whoever it lands on'(scene, bot) {
    await scene.rcon(`fill ${scene.at(0, 5, 0)} ${scene.at(0, 6, 0)} sand`)
    await until(() => bot.health < 20)
    assert.ok(await scene.isBlock(scene.at(0, 1, 0), 'sand'))
    assert.ok(received(bot, 'spawn_entity').some(({ type }) => type === bot.registry.entitiesByName.falling_block.id))
  },

  async 'a hoe, seeds and bone meal make wheat'(scene, bot) {
    await scene.give(bot, 'wooden_hoe', 'wheat_seeds', 'bone_meal 4')
    for (const [slot, y] of [
      [0, -1],
      [1, -1],
      [2, 0],
      [2, 0],
      [2, 0],
      [2, 0],
    ]) {
      bot.setQuickBarSlot(slot)
      await click(bot, scene.block(3, y, 0))
    }
    await bot.dig(bot.blockAt(scene.block(3, 0, 0)), true)
    await until(() => String(dropped(bot).sort()) === 'wheat,wheat_seeds')
  },

  async 'an axe strips a block once, which keeps its axis'(scene, bot) {
    await scene.give(bot, 'iron_axe')
    for (const block of ['birch_log[axis=x]', 'warped_hyphae[axis=z]', 'bamboo_block[axis=y]']) {
      const { position } = await scene.put(bot, [2, 0, 0], block)
      for (let tries = 0; tries < 2; tries++) await click(bot, position)
      assert.ok(await scene.isBlock(scene.at(2, 0, 0), `stripped_${block}`))
    }
    await click(bot, (await scene.put(bot, [2, 0, 0], 'mushroom_stem')).position)
    assert.equal(bot.heldItem.durabilityUsed, 3)
  },

  async 'with a shield, only a player who sneaks strips a log'(scene, bot) {
    await scene.give(bot, 'iron_axe', 'shield')
    await bot.equip(idOf(bot, 'shield'), 'off-hand')
    const { position } = await scene.put(bot, [2, 0, 0], 'oak_log')
    await click(bot, position)
    assert.ok(await scene.isBlock(scene.at(2, 0, 0), 'oak_log'))
    bot._client.write('entity_action', { entityId: bot.entity.id, actionId: 'start_sneaking', jumpBoost: 0 })
    await click(bot, position)
    assert.ok(await scene.isBlock(scene.at(2, 0, 0), 'stripped_oak_log'))
  },

  async 'a sheep is shorn once, and a cow is milked'(scene, bot) {
    await scene.give(bot, 'shears', 'bucket')
    const sheep = await scene.summon(bot, 'sheep', [4, 0, 0], '{NoAI:1b,Color:14}')
    for (let tries = 0; tries < 2; tries++) bot.useOn(sheep)
    bot.setQuickBarSlot(1)
    bot.useOn(await scene.summon(bot, 'cow', [0, 0, 2], '{NoAI:1b}'))
    await until(() => bot.heldItem.name === 'milk_bucket' && dropped(bot).includes('red_wool'))
    assert.equal(bot.inventory.slots[36].durabilityUsed, 1)
  },
})

sideBySide('alone at night', ['time set midnight', 'weather rain'], {
  async 'a bed sets the spawn point, and passes the night and the rain'(scene, bot) {
    await scene.give(bot, 'red_bed')
    await bot.placeBlock(bot.blockAt(scene.block(0, -1, 2)), UP)
    await until(() => bot.isRaining)
    await bot.sleep(bot.blockAt(scene.block(0, 0, 2)))
    await until(() => !bot.isSleeping && !bot.isRaining)
    assert.equal(await scene.rcon('time query day'), 'The time is 1')
    assert.equal(await scene.read(bot, 'SpawnZ'), scene.block(0, 0, 3).z)
    await click(bot, scene.block(0, 0, 2))
    assert.ok(wasTold(bot, 'block.minecraft.bed.no_sleep'))
  },
})
