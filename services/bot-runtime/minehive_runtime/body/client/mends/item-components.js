// minecraft-data describes some item components as another version has them. A packet does not say how long a
// component is, so one potion or goat horn makes the whole inventory unreadable.

/** @typedef {Record<string, any>} Schemas in ProtoDef's notation, by component */

/** @type {(container: any, change: (fields: {name: string, type: any}[]) => object[]) => any} */
const withFields = ([kind, fields], change) => [kind, change(fields)]

/** @type {(container: any, name: string, type: any) => any} */
const withType = (container, name, type) =>
  withFields(container, (fields) => fields.map((field) => (field.name === name ? { name, type } : field)))

/** @type {(container: any, name: string) => any} */
const without = (container, name) => withFields(container, (fields) => fields.filter((field) => field.name !== name))

/** @type {(baseName: string, type: string) => any} a registry's entry by number, or else spelled out */
const holder = (baseName, type) => ['registryEntryHolder', { baseName, otherwise: { name: 'data', type } }]

/** @type {(stock: Schemas) => Schemas} */
const before1_21_2 = (stock) => ({
  potion_contents: without(stock.potion_contents, 'customName'),
  food: withType(stock.food, 'effects', [
    'array',
    {
      countType: 'varint',
      type: [
        'container',
        [
          { name: 'effect', type: 'ItemPotionEffect' },
          { name: 'probability', type: 'f32' },
        ],
      ],
    },
  ]),
})

/** @type {Record<number, ((stock: Schemas) => Schemas) | undefined>} by protocol number */
const CORRECTIONS = {
  // 1.20.5 and 1.20.6
  766(stock) {
    const mended = before1_21_2(stock)
    return { ...mended, food: without(mended.food, 'usingConvertsTo') }
  },
  // 1.21 and 1.21.1
  767(stock) {
    const mended = before1_21_2(stock)
    return { ...mended, food: withType(mended.food, 'usingConvertsTo', ['option', 'Slot']) }
  },
  // 1.21.2 and 1.21.3
  768: () => ({ custom_model_data: 'varint' }),
  // 26.1
  775: (stock) => ({
    instrument: holder('instrumentId', 'InstrumentData'),
    jukebox_playable: holder('songId', 'JukeboxSongData'),
    provides_trim_material: holder('materialId', 'ArmorTrimMaterial'),
    provides_banner_patterns: 'IDSet',
    damage_resistant: 'IDSet',
    blocks_attacks: withType(stock.blocks_attacks, 'bypassedBy', ['option', 'IDSet']),
    damage_type: 'varint',
    'chicken/variant': 'varint',
    'chicken/sound_variant': 'varint',
    'zombie_nautilus/variant': 'varint',
  }),
}

/**
 * minecraft-protocol compiles a version's schemas once, when the first bot enters the game. This comes before that.
 * @param {{registry: Bot['registry']}} bot
 */
function mendItemComponents({ registry }) {
  const correct = CORRECTIONS[registry.version.version ?? 0]
  if (!correct) return
  const [, [, data]] = /** @type {any} */ (registry).protocol.types.SlotComponent
  const { fields } = data.type[1]
  Object.assign(fields, correct(fields))
}

module.exports = { mendItemComponents }
