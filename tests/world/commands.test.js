const assert = require('node:assert/strict')
const { test } = require('node:test')
const { kickKey, until, useFlatWorld } = require('./clients')

const scene = useFlatWorld()

async function expectReplies(pairs) {
  for (const [command, reply] of pairs) assert.equal(await scene.rcon(command), reply, command)
}

test('give, clear and data get', async () => {
  await scene.join('Al')
  await scene.join('Bo')
  const has = (data) => `Al has the following entity data: ${data}`
  await expectReplies([
    ['give Al minecraft:stick 70', 'Gave 70 [Stick] to Al'],
    ['/give @a oak_log', 'Gave 1 [Oak Log] to 2 players'],
    ['clear al stick 0', 'Found 70 matching item(s) on player Al'],
    ['clear @a #logs 0', 'Found 2 matching item(s) on 2 players'],
    ['clear Al stick 65', 'Removed 65 item(s) from player Al'],
    ['clear Al dirt 0', 'No items were found on player Al'],
    [
      'data get entity Al Inventory',
      has('[{count: 5, Slot: 1b, id: "minecraft:stick"}, {count: 1, Slot: 2b, id: "minecraft:oak_log"}]'),
    ],
    ['data get entity Al Inventory[-1].id', has('"minecraft:oak_log"')],
    ['data get entity Al Inventory[{id:"minecraft:stick"}].count', has('5')],
    ['data get entity Al Inventory[].id', 'This argument accepts a single NBT value'],
    ['data get entity Al Health', has('20.0f')],
    ['data get entity Al Pos', has('[8.5d, -60.0d, 8.5d]')],
    ['data get entity Al Nothing.more', 'Found no elements matching Nothing'],
    ['clear Al', 'Removed 6 item(s) from player Al'],
    ['data get entity Al Inventory', has('[]')],
    ['give Al stone_axe 101', "Can't give more than 100 of [Stone Axe]"],
  ])
  assert.match(await scene.rcon('data get entity Al'), /^Al has the following entity data: \{.*foodLevel: 20.*}$/)
})

test('setblock, fill and execute if block', async () => {
  const al = await scene.join('Al')
  const [low, high] = [scene.at(2, 0, 2), scene.at(4, 2, 4)]
  await expectReplies([
    [`setblock ${low} oak_log[axis=x]`, `Changed the block at ${low.replaceAll(' ', ', ')}`],
    [`setblock ${low} stone keep`, 'Could not set the block'],
    [`execute if block ${low} oak_log`, 'Test passed'],
    [`execute if block ${low} oak_log[axis=y]`, 'Test failed'],
    [`execute unless block ${low} #minecraft:logs`, 'Test failed'],
    [`execute if block ${low} oak_log run give Al egg`, 'Gave 1 [Egg] to Al'],
    [`execute if block ${low} stone run give Al egg`, ''],
    [`fill ${low} ${high} stone replace air`, 'Successfully filled 26 block(s)'],
    [`fill ${high} ${low} glass replace dirt`, 'No blocks were filled'],
    [`fill ${low} ${high} glass outline`, 'Successfully filled 26 block(s)'],
    [`fill ${low} ${high} glass hollow`, 'Successfully filled 1 block(s)'],
    [
      `fill ${low} ${scene.at(34, 31, 33)} stone`,
      'Too many blocks in the specified area (maximum 32768, specified 33792)',
    ],
    [`setblock ${scene.at(0, 400, 0)} stone`, 'That position is out of this world!'],
  ])
  await until(
    () => al.blockAt(scene.block(4, 2, 3)).name === 'glass' && al.blockAt(scene.block(3, 1, 3)).name === 'air',
  )
})

test('tp, gamemode, kill and kick', async () => {
  const [al, bo] = [await scene.join('Al'), await scene.join('Bo', 5, 5)]
  const { x, z } = scene.block(5, 0, 5)
  for (const where of [scene.at(-6, 0, -6), scene.at(-6, 0, 6)]) {
    await scene.rcon(`setblock ${where} dirt`)
    await scene.rcon(`setblock ${where} air destroy`)
  }
  await expectReplies([
    [`gamemode creative @p[x=${x},y=-60,z=${z}]`, "Set Bo's game mode to Creative Mode"],
    ['gamemode creative Bo', ''],
    [`tp Bo ${x} -60 ${z}.25`, `Teleported Bo to ${x}.500000, -60.000000, ${z}.250000`],
    ['tp Al Bo', 'Teleported Al to Bo'],
    [`kill @e[type=item,x=${x - 11},y=-60,z=${z},distance=..5]`, 'Killed Dirt'],
    ['kill @e[type=minecraft:item]', 'Killed Dirt'],
    ['kill @e[type=item]', 'No entity was found'],
  ])
  await until(() => bo.game.gameMode === 'creative' && al.entity.position.z === z + 0.25)
  await expectReplies([['kick Al', 'Kicked Al: Kicked by an operator']])
  assert.equal(await kickKey(al), 'multiplayer.disconnect.kicked')
})

test('mistakes are pointed out as vanilla does', async () => {
  await expectReplies([
    ['frobnicate now', 'Unknown or incomplete command, see below for errorfrobnicate now<--[HERE]'],
    ['give Nobody', 'Unknown or incomplete command, see below for error...ive Nobody<--[HERE]'],
    ['give Nobody stick', 'No player was found'],
    ['give @s stick', 'No player was found'],
    ['give Al stik', "Unknown item 'minecraft:stik'give Al stik<--[HERE]"],
    ['give Al stick 0', 'Integer must not be less than 1, found 0... Al stick 0<--[HERE]'],
    ['give Al stick 1 more', 'Incorrect argument for command...l stick 1 more<--[HERE]'],
    ['setblock 0 0 0 stoen', "Unknown block type 'minecraft:stoen'...ock 0 0 0 stoen<--[HERE]"],
    ['data get entity Nobody', 'No entity was found'],
    ['clear', 'A player is required to run this command here'],
  ])
})
