// prismarine-item calls every potion `potion`, so a bot would hand over water for healing. Here each kind gets the name
// that it has in the game data, such as `healing_splash_potion`.

const { createRequire } = require('node:module')
const { POTION_KINDS } = require('../../core/constants.json')

const BOTTLE = /^(splash_|lingering_)?potion$/

/**
 * @param {Item & {components?: {type: string, data: {potionId?: number}}[]}} item
 * @returns {string | undefined} unset for a potion that a command or plugin has made up
 */
function kindOfPotion({ nbt, components = [] }) {
  // Since 1.20.5 the kind is a number in a component.
  const number = components.find(({ type }) => type === 'potion_contents')?.data.potionId
  const tagged = /** @type {any} */ (nbt)?.value.Potion?.value.replace(/^minecraft:/, '')
  return POTION_KINDS[number ?? POTION_KINDS.indexOf(tagged)]
}

/** For all bots that are made from now on, and all items that they are told of. */
function namePotions() {
  const library = createRequire(require.resolve('mineflayer')).resolve('prismarine-item')
  const loadItem = require(library)
  const loaded = /** @type {NodeJS.Module} */ (require.cache[library])
  loaded.exports = (/** @type {object | string} */ registry) => {
    const Item = loadItem(registry)
    const { fromNotch } = Item
    Item.fromNotch = (/** @type {unknown[]} */ ...sent) => {
      const item = fromNotch.apply(Item, sent)
      const kind = item && BOTTLE.test(item.name) && kindOfPotion(item)
      if (kind && kind !== 'water') item.name = `${kind}_${item.name}`
      return item
    }
    return Item
  }
}

module.exports = { kindOfPotion, namePotions }
