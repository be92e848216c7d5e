// From 1.20.5 on, prismarine-item's `enchants` is the raw component, with numbers for names. From 1.21 on those numbers
// are the server's own, since a data pack may add enchantments, and prismarine-registry does not keep them.

/** @type {WeakMap<object, string[]>} */
const namesByBot = new WeakMap()

/** @param {Bot} bot */
function learnEnchantments(bot) {
  bot._client.on('registry_data', (/** @type {{id?: string, entries: {key: string}[]}} */ { id, entries }) => {
    if (id !== 'minecraft:enchantment') return
    const names = entries.map(({ key }) => key.replace(/^minecraft:/, ''))
    namesByBot.set(bot, names)
  })
}

/** @type {(bot: Bot, name: string) => number} */
const enchantmentId = (bot, name) => namesByBot.get(bot)?.indexOf(name) ?? bot.registry.enchantmentsByName[name].id

/** @param {Item | null | undefined} item */
function isEnchanted(item) {
  const enchants = /** @type {any} */ (item)?.enchants ?? []
  return (enchants.enchantments ?? enchants).length > 0
}

/**
 * @param {Bot} bot
 * @param {Item | null | undefined} item
 * @param {string} name
 * @returns {number} the level of that enchantment on the item, or 0
 */
function enchantmentLevel(bot, item, name) {
  /** @type {{name: string, lvl: number}[] | {enchantments: {id: number, level: number}[]}} */
  const enchants = /** @type {any} */ (item)?.enchants ?? []
  if (Array.isArray(enchants)) return enchants.find((each) => each.name === name)?.lvl ?? 0
  const id = enchantmentId(bot, name)
  return enchants.enchantments.find((each) => each.id === id)?.level ?? 0
}

/**
 * @param {Bot} bot
 * @param {any} slot as the server sent it
 * @returns {Record<string, number>} the levels of its enchantments, or of those that a book holds
 */
function enchantmentsOf(bot, { components = [], nbtData }) {
  const tags = nbtData?.value
  /** @type {{id: {value: string}, lvl: {value: number}}[]} */
  const tagged = (tags?.StoredEnchantments ?? tags?.Enchantments)?.value.value ?? []
  /** @type {{id: number, level: number}[]} */
  const listed = components.flatMap((/** @type {any} */ { type, data }) =>
    /^(stored_)?enchantments$/.test(type) ? data.enchantments : [],
  )
  /** @param {number} id */
  const nameOf = (id) => namesByBot.get(bot)?.[id] ?? bot.registry.enchantments[id]?.name ?? 'unknown'
  return Object.fromEntries([
    ...tagged.map(({ id, lvl }) => [id.value.replace(/^minecraft:/, ''), lvl.value]),
    ...listed.map(({ id, level }) => [nameOf(id), level]),
  ])
}

/** @type {(bot: Bot, item: Item) => Record<string, number>} the same for an item in a window */
const enchantmentsOn = (bot, item) =>
  enchantmentsOf(bot, { components: /** @type {any} */ (item).components, nbtData: item.nbt })

module.exports = { enchantmentsOn, enchantmentId, enchantmentLevel, enchantmentsOf, isEnchanted, learnEnchantments }
