const assert = require('node:assert/strict')
const { EventEmitter } = require('node:events')
const { it } = require('node:test')
const loadBlock = require('prismarine-block')
const loadItem = require('prismarine-item')
const nbt = require('prismarine-nbt')
const loadRegistry = require('prismarine-registry')
const { digMs } = require('../../../services/bot-runtime/minehive_runtime/body/hands/tools')
const {
  enchantmentLevel,
  learnEnchantments,
} = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/enchantments')

/** One version for each way to spell an enchanted item, with the numbers that vanilla's registries give. */
const VERSIONS = {
  '1.20.1': { haste: 3, fatigue: 4 },
  '1.20.4': { haste: 2, fatigue: 3 },
  '1.20.6': { haste: 2, fatigue: 3, efficiency: 20, aqua_affinity: 6 },
  '1.21.1': { haste: 2, fatigue: 3, efficiency: 8, aqua_affinity: 0 },
  26.1: { haste: 2, fatigue: 3, efficiency: 8, aqua_affinity: 0 },
}

function botOf(version) {
  const registry = loadRegistry(version)
  const bot = { registry, _client: new EventEmitter(), inventory: { slots: [] }, entity: { effects: {} } }
  learnEnchantments(bot)
  function enchanted(name, enchantment, level, id = VERSIONS[version][enchantment]) {
    const tag = nbt.comp({
      Enchantments: nbt.list(nbt.comp([{ id: nbt.string(`minecraft:${enchantment}`), lvl: nbt.short(level) }])),
    })
    const components = [{ type: 'enchantments', data: { enchantments: [{ id, level }] } }]
    const slot = { present: true, itemId: registry.itemsByName[name].id, itemCount: 1 }
    return loadItem(registry).fromNotch({ ...slot, ...(id === undefined ? { nbtData: tag } : { components }) })
  }
  return { bot, enchanted }
}

it('stock prismarine-item gives no list of enchantments from 1.20.5 on', () => {
  assert.ok(!Array.isArray(botOf('1.20.6').enchanted('iron_pickaxe', 'efficiency', 2).enchants))
})

for (const [version, { haste, fatigue }] of Object.entries(VERSIONS)) {
  it(`digs in vanilla's times on ${version}`, () => {
    const { bot, enchanted } = botOf(version)
    const stone = loadBlock(bot.registry).fromStateId(bot.registry.blocksByName.stone.defaultState, 0)
    const pickaxe = enchanted('stone_pickaxe', 'efficiency', 2)
    const ticks = (stance) => digMs(bot, stone, pickaxe, stance) / 50
    assert.deepEqual([ticks(), ticks({ submerged: true })], [5, 25])
    bot.inventory.slots[5] = enchanted('iron_helmet', 'aqua_affinity', 1)
    assert.equal(ticks({ submerged: true }), 5)
    bot.entity.effects = { [haste]: { amplifier: 1 } }
    assert.equal(ticks(), 4)
    bot.entity.effects = { [fatigue]: { amplifier: 0 } }
    assert.equal(ticks(), 17)
  })
}

it("goes by the server's numbers, which a data pack shifts", () => {
  const { bot, enchanted } = botOf('1.21.1')
  const entries = ['pack:efficiency', 'minecraft:silk_touch', 'minecraft:efficiency'].map((key) => ({ key }))
  bot._client.emit('registry_data', { id: 'minecraft:enchantment', entries })
  const levels = [0, 1, 2].map((id) => enchantmentLevel(bot, enchanted('iron_axe', '', 3, id), 'efficiency'))
  assert.deepEqual(levels, [0, 0, 3])
})
