// The names in a save of any version, as this world's version knows them.

const { VERSION, data } = require('../game')
const { entryId } = require('../protocol/registries')
const { blockState } = require('../terrain/block-states')
const { notice } = require('./notices')

const RENAMED = new Map([
  ['grass', 'short_grass'],
  ['iron_chain', 'chain'],
  ['scute', 'turtle_scute'],
])
/** Later copper things, and what they are a kind of. */
const COPPER_KIND = /copper_(chest|torch|wall_torch|lantern|chain)$/
/** Nature never makes it, so bots take it for part of a building, and it yields nothing that a goal would dig for. */
const UNKNOWN_SOLID = 'purple_concrete'

/** @param {string} id */
function nameOf(id) {
  const name = id.replace(/^minecraft:/, '')
  return RENAMED.get(name) ?? name
}

/** @param {string} name of a block that this version lacks */
function standIn(name) {
  const kind = COPPER_KIND.exec(name)?.[1]
  if (kind) return kind
  /** @type {Record<string, {blocks?: {name: string, boundingBox: string}[]}>} */
  const versions = /** @type {any} */ (require)('minecraft-data/data.js').pc
  const newest = require('minecraft-data').supportedVersions.pc.at(-1) ?? VERSION
  const isPassable = versions[newest].blocks?.some((block) => block.name === name && block.boundingBox === 'empty')
  return isPassable ? 'air' : UNKNOWN_SOLID
}

/** @type {Map<string, number>} */
const stateIds = new Map()

/** @param {{Name: string, Properties?: Record<string, string>}} entry of a palette */
function stateIdOf({ Name, Properties }) {
  const key = Properties ? Name + JSON.stringify(Properties) : Name
  let id = stateIds.get(key)
  if (id === undefined) {
    const name = nameOf(Name)
    const known = Object.hasOwn(data.blocksByName, name) ? name : standIn(name)
    if (known !== name) notice(`Minecraft ${VERSION} has no block ${name}, so ${known} stands in for it.`)
    id = blockState(known, Properties).id
    stateIds.set(key, id)
  }
  return id
}

/** @param {string} id */
function biomeOf(id) {
  const name = nameOf(id)
  if (entryId('worldgen/biome', name) >= 0) return name
  notice(`Minecraft ${VERSION} has no biome ${name}, so plains stand in for it.`)
  return 'plains'
}

/** @type {(id: string) => string | null} */
function itemOf(id) {
  const name = nameOf(id)
  if (Object.hasOwn(data.itemsByName, name)) return name
  notice(`Minecraft ${VERSION} has no item ${name}, so it is left out.`)
  return null
}

/** @type {(id: string) => string | null} the type of an animal or villager, and null for any other entity */
function creatureOf(id) {
  const name = nameOf(id)
  return data.entitiesByName[name]?.category === 'Passive mobs' && name !== 'bat' ? name : null
}

module.exports = { stateIdOf, biomeOf, itemOf, creatureOf }
