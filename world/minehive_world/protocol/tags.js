// flying-squid's tag table holds the numeric ids of 1.21.1. Sent as it is, it would tell a client that coal ore is
// a log, so every id is translated through its name.

const recorded = require('flying-squid/src/lib/plugins/loginTags.json')
const { data } = require('../game')
const { registries } = require('./registries')

/** @typedef {{tagType: string, tags: {tagName: string, entries: number[]}[]}} TagTable */

const old = require('minecraft-data/data.js').pc['1.21.1']

/** @type {(registry: import('./registries').Registry) => {id: number, name: string}[]} */
const listed = ({ entries }) => entries.map(({ key }, id) => ({ id, name: key }))

/** @type {Record<string, {id: number, name: string}[][]>} each registry as it was, and as it is */
const RENUMBERED = {
  'minecraft:block': [old.blocks, data.blocksArray],
  'minecraft:item': [old.items, data.itemsArray],
  'minecraft:entity_type': [old.entities, data.entitiesArray],
  ...Object.fromEntries(
    ['minecraft:worldgen/biome', 'minecraft:damage_type'].map((id) => [
      id,
      [listed(old.loginPacket.dimensionCodec[id]), listed(registries[id])],
    ]),
  ),
}

/** @param {TagTable} table */
function renumber({ tagType, tags }) {
  if (!RENUMBERED[tagType]) return { tagType, tags }
  const oldNames = new Map(RENUMBERED[tagType][0].map(({ id, name }) => [id, name]))
  const newIds = new Map(RENUMBERED[tagType][1].map(({ id, name }) => [name, id]))
  return {
    tagType,
    tags: tags.map(({ tagName, entries }) => {
      const names = entries.flatMap((id) => oldNames.get(id) ?? [])
      // Pale oak is newer than the table, and belongs wherever dark oak does.
      const paleOak = tagName.includes('dark_oak') ? [] : names.map((name) => name.replace('dark_oak', 'pale_oak'))
      return { tagName, entries: [...new Set([...names, ...paleOak])].flatMap((name) => newIds.get(name) ?? []) }
    }),
  }
}

const tags = /** @type {TagTable[]} */ (recorded.tags).map(renumber)

const members = new Map(
  tags.flatMap((table) =>
    table.tags.map(({ tagName, entries }) => [
      `${table.tagType} ${tagName}`.replaceAll('minecraft:', ''),
      new Set(entries),
    ]),
  ),
)

/** @type {(registry: string, tag: string) => Set<number> | undefined} the ids in a tag */
const tagged = (registry, tag) => members.get(`${registry} ${tag}`)

module.exports = { tags, tagged }
