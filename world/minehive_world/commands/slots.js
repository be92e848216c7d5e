const { containerAt } = require('../blocks/containers')
const { FIRST_ARMOUR, OFF_HAND } = require('../inventory/inventory')
const { displayName, stackLimit } = require('../inventory/stacks')
const { translated } = require('../protocol/text')
const { readBlockPosition, readItem } = require('./arguments')
const { failure } = require('./reader')
const { readEntities, which } = require('./selectors')

const MAIN_HAND = -1

/** @type {(prefix: string, count: number, first: number) => [string, number][]} */
const numbered = (prefix, count, first) => Array.from({ length: count }, (_, i) => [`${prefix}.${i}`, first + i])

/** Slots that lie in a row, as an inventory and a container number them. */
const ROWS = new Map([...numbered('container', 36, 0), ...numbered('hotbar', 9, 0), ...numbered('inventory', 27, 9)])
const EQUIPMENT = new Map([
  ['weapon', MAIN_HAND],
  ['weapon.mainhand', MAIN_HAND],
  ['weapon.offhand', OFF_HAND],
  ['armor.feet', FIRST_ARMOUR],
  ['armor.legs', FIRST_ARMOUR + 1],
  ['armor.chest', FIRST_ARMOUR + 2],
  ['armor.head', FIRST_ARMOUR + 3],
])

/**
 * `SLOT with ITEM [COUNT]`
 * @param {Reader} reader
 */
function readReplacement(reader) {
  const slotName = reader.string()
  const slot = ROWS.get(slotName) ?? EQUIPMENT.get(slotName)
  if (slot === undefined) throw reader.errorAt(reader.cursor, 'slot.unknown', slotName)
  reader.next().literal('with')
  const item = readItem(reader.next())
  const count = reader.optional(() => reader.integer(1, 99)) ?? 1
  if (count > stackLimit(item)) throw failure('arguments.item.overstacked', `minecraft:${item.name}`, stackLimit(item))
  return {
    slotName,
    slot,
    stack: item.name === 'air' ? null : { ...item, count },
    label: `[${displayName(item.name)}]`,
  }
}

/** @type {Command} */
function replaceOnEntities(reader, source) {
  const targets = readEntities(reader.next(), source)
  const { slotName, slot, stack, label } = readReplacement(reader.next())
  return () => {
    const holders = targets()
      .filter((entity) => entity.kind === 'player' || entity.kind === 'mob')
      .filter(({ kind }) => kind === 'player' || EQUIPMENT.has(slotName))
    if (holders.length === 0) throw failure('commands.item.target.no_changed.known_item', label, slotName)
    for (const { inventory } of holders) inventory.slots[slot === MAIN_HAND ? inventory.selected : slot] = stack
    const [form, who] = which(holders)
    source.report(translated(`commands.item.entity.set.success.${form}`, who, label))
  }
}

/** @type {Command} */
function replaceInBlock(reader, { world, position: origin, report }) {
  const position = readBlockPosition(reader.next(), origin)
  const { slotName, slot, stack, label } = readReplacement(reader.next())
  return () => {
    const container = containerAt(world, position)
    if (!container) throw failure('commands.item.target.not_a_container', ...position.toArray())
    if (!ROWS.has(slotName) || slot >= container.slots.length) throw failure('commands.item.target.no_such_slot', slot)
    container.slots[slot] = stack
    report(translated('commands.item.block.set.success', ...position.toArray(), label))
  }
}

/** @type {Command} */
function item(reader, source) {
  reader.next().literal('replace')
  return (reader.next().literal('block', 'entity') === 'block' ? replaceInBlock : replaceOnEntities)(reader, source)
}

module.exports = { item }
