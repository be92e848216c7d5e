// The registries that a client is sent while configuring. minecraft-data's copy for 1.21.4 was recorded from an
// older server, so the entries and shapes that 1.21.4 changed are brought up to date here.

const nbt = require('prismarine-nbt')
const { data } = require('../game')

/** @typedef {{id: string, entries: {key: string, value: any}[]}} Registry */

/** @type {Record<string, Registry>} */
const registries = structuredClone(/** @type {any} */ (data.loginPacket).dimensionCodec)

/**
 * Adds an entry modelled on another, and returns its fields.
 * @param {Registry} registry
 * @param {string} key
 * @param {string} model
 */
function addEntry({ entries }, key, model) {
  const value = structuredClone(entries.find((entry) => entry.key === model)?.value)
  entries.push({ key, value })
  entries.sort((a, b) => (a.key < b.key ? -1 : 1))
  return value.value
}

/** @param {Registry} biomes */
function updateBiomes(biomes) {
  const paleGarden = addEntry(biomes, 'minecraft:pale_garden', 'minecraft:dark_forest')
  delete paleGarden.effects.value.music
  for (const { value } of biomes.entries) {
    const effects = value.value.effects.value
    effects.music_volume = nbt.float(1)
    // One track became a weighted list of tracks.
    if (effects.music)
      effects.music = nbt.list({ type: 'compound', value: [{ data: effects.music, weight: nbt.int(1) }] })
  }
}

/** @param {Registry} materials */
function updateTrimMaterials(materials) {
  Object.assign(addEntry(materials, 'minecraft:resin', 'minecraft:amethyst'), {
    asset_name: nbt.string('resin'),
    ingredient: nbt.string('minecraft:resin_brick'),
    description: nbt.comp({ color: nbt.string('#FC7812'), translate: nbt.string('trim_material.minecraft.resin') }),
  })
  for (const { value } of materials.entries) {
    const { item_model_index: _removed, override_armor_materials: overrides, ...kept } = value.value
    value.value = { ...kept, ...(overrides && { override_armor_assets: overrides }) }
  }
}

updateBiomes(registries['minecraft:worldgen/biome'])
updateTrimMaterials(registries['minecraft:trim_material'])

/** @type {(registry: string, name: string) => number} */
const entryId = (registry, name) =>
  registries[`minecraft:${registry}`].entries.findIndex(({ key }) => key === `minecraft:${name}`)

module.exports = { registries, entryId }
