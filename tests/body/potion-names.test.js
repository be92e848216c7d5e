const assert = require('node:assert/strict')
const { test } = require('node:test')
const nbt = require('prismarine-nbt')
const loadRegistry = require('prismarine-registry')
const { namePotions } = require('../../services/bot-runtime/minehive_runtime/body/world/items/potion-names')

namePotions()

for (const version of ['1.20.1', '1.21.4', '26.1']) {
  test(`on ${version} each kind of potion has its name, and water the bottle's`, () => {
    const registry = loadRegistry(version)
    const Item = require('prismarine-item')(registry)
    const nameOf = (bottle, kind, potionId) =>
      Item.fromNotch({
        present: true,
        itemId: registry.itemsByName[bottle].id,
        itemCount: 1,
        nbtData: kind && nbt.comp({ Potion: nbt.string(`minecraft:${kind}`) }),
        components: kind ? [{ type: 'potion_contents', data: { potionId } }] : [],
      }).name
    assert.equal(nameOf('splash_potion', 'strong_healing', 25), 'strong_healing_splash_potion')
    assert.equal(nameOf('potion', 'water', 0), 'potion')
    assert.equal(nameOf('potion'), 'potion')
    assert.equal(nameOf('tipped_arrow', 'poison', 28), 'tipped_arrow')
  })
}
