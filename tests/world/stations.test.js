// The rules of stonecutters, smithing tables, anvils, brewing stands, blast furnaces and campfires.

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { POTION_KINDS } = require('../../services/bot-runtime/minehive_runtime/body/core/constants.json')
const { forge } = require('../../world/minehive_world/inventory/anvil')
const { POTIONS } = require('../../world/minehive_world/inventory/potions')
const { stackOf } = require('../../world/minehive_world/inventory/stacks')
const { steppedWorld } = require('./clients')

const AT = '2 -60 0'
const potion = (kind, name = 'potion') => ({ ...stackOf(name, 1), potion: kind })
const book = (levels) => stackOf('enchanted_book', 1, 0, levels)

/** Opens the block, and fills its first slots. */
function opened(block, ...stacks) {
  const scene = steppedWorld([`setblock ${AT} ${block}`])
  const { al, send, clickOn } = scene
  clickOn([2, -60, 0])
  const { slots, id: windowId } = al.menu
  for (const [slot, stack] of stacks.entries()) slots[slot].set(stack)
  const click = { windowId, stateId: -1, mouseButton: 0, mode: 1, changedSlots: [], cursorItem: { itemCount: 0 } }
  return {
    ...scene,
    at: (slot) => slots[slot].get(),
    shift: (slot) => send('window_click', { ...click, slot }),
    press: (enchantment) => send('enchant_item', { windowId, enchantment }),
    carried: () => al.inventory.slots.filter(Boolean),
  }
}

test('a stonecutter cuts the whole stack, and forgets the choice when it is empty', () => {
  const { at, press, shift, carried, al } = opened('stonecutter', stackOf('smooth_stone', 40))
  press(1)
  assert.equal(at(1), null)
  press(0)
  shift(1)
  assert.deepEqual(new Set(carried()), new Set([64, 16].map((count) => stackOf('smooth_stone_slab', count))))
  assert.deepEqual([at(0), al.menu.properties()], [null, [-1]])
})

test('smithing keeps wear and enchantments, and uses up one of each', () => {
  const axe = stackOf('diamond_axe', 1, 70, { efficiency: 2 })
  const template = stackOf('netherite_upgrade_smithing_template', 2)
  const { at, shift, carried } = opened('smithing_table', template, axe, stackOf('netherite_ingot', 1))
  shift(3)
  assert.deepEqual(carried(), [{ ...axe, name: 'netherite_axe' }])
  assert.deepEqual([at(0).count, at(1), at(2), at(3)], [1, null, null, null])
})

test('an anvil asks for what vanilla does', () => {
  const pickaxe = (damage, levels, more) => ({ ...stackOf('iron_pickaxe', 1, damage, levels), ...more })
  for (const [left, right, typed, cost, result] of [
    [pickaxe(130), stackOf('iron_ingot', 9), '', 3, pickaxe(0, {}, { repairCost: 1 })],
    [pickaxe(130, {}, { repairCost: 3 }), stackOf('iron_ingot', 1), '', 4, pickaxe(68, {}, { repairCost: 7 })],
    [pickaxe(200), pickaxe(200), '', 2, pickaxe(120, {}, { repairCost: 1 })],
    [
      pickaxe(0, { efficiency: 4 }),
      book({ efficiency: 4, sharpness: 1 }),
      '',
      5,
      pickaxe(0, { efficiency: 5 }, { repairCost: 1 }),
    ],
    [pickaxe(0, { fortune: 1 }), book({ silk_touch: 1 }), '', 0, null],
    [pickaxe(9, {}, { repairCost: 63 }), stackOf('iron_ingot', 1), '', 64, null],
    [pickaxe(9, {}, { customName: 'Old' }), stackOf('iron_ingot', 1), '', 2, pickaxe(0, {}, { repairCost: 1 })],
    [pickaxe(0), null, 'New', 1, pickaxe(0, {}, { customName: 'New' })],
    [pickaxe(0), stackOf('iron_ingot', 1), '', 0, null],
  ]) {
    const made = forge(left, right, typed, false)
    assert.deepEqual([made.cost, made.result], [cost, result])
  }
})

test('an anvil gives nothing without the levels', () => {
  const { al, run, shift, carried } = opened('anvil', stackOf('iron_axe', 1), book({ silk_touch: 1 }))
  run(`xp add ${al.name} 3 levels`)
  shift(2)
  assert.deepEqual(carried(), [])
  run(`xp add ${al.name} 2 levels`)
  shift(2)
  assert.deepEqual([carried().map((stack) => stack.enchantments), al.experience.level], [[{ silk_touch: 1 }], 1])
})

test('a brew takes 400 ticks and one of the twenty charges of a powder', () => {
  const stock = [potion('water'), potion('healing'), null, stackOf('nether_wart', 2), stackOf('blaze_powder', 2)]
  const { al, at, ticksUntil, pass, isBlock } = opened('brewing_stand', ...stock)
  assert.equal(
    ticksUntil(() => at(0).potion === 'awkward'),
    401,
  )
  pass(5)
  assert.deepEqual([at(1).potion, at(3).count, at(4).count, al.menu.properties()], ['healing', 1, 1, [0, 19]])
  assert.ok(isBlock(AT, 'brewing_stand[has_bottle_1=true,has_bottle_2=false]'))
  al.menu.slots[3].set(stackOf('gunpowder', 1))
  pass(401)
  assert.deepEqual(at(1), potion('healing', 'splash_potion'))
})

test('the world and the bots number the potions alike', () => {
  assert.deepEqual(Object.keys(POTIONS), POTION_KINDS)
})

test('a blast furnace melts ore in 100 ticks, and no sand', () => {
  const { al, at, ticksUntil, pass } = opened('blast_furnace', stackOf('sand', 1), stackOf('coal', 1))
  pass(300)
  assert.deepEqual([at(1).count, at(2)], [1, null])
  al.menu.slots[0].set(stackOf('raw_iron', 1))
  assert.equal(
    ticksUntil(() => at(2)),
    100,
  )
})

test('a campfire takes four pieces, and drops them after 600 ticks', () => {
  const { al, world, run, clickOn, ticksUntil } = steppedWorld([`setblock ${AT} campfire`])
  run(`give ${al.name} beef 5`)
  for (let click = 0; click < 5; click++) clickOn([2, -60, 0])
  assert.equal(al.inventory.held.count, 1)
  assert.equal(
    ticksUntil(() => !run(`data get block ${AT} Items`).includes('beef')),
    600,
  )
  assert.deepEqual(
    [...world.items].map(({ stack }) => stack.name),
    Array(4).fill('cooked_beef'),
  )
})
