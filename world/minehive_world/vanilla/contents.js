// What a save's chunk holds besides blocks: the items in its containers, and its animals and villagers.

const { readEnchantments } = require('../inventory/enchantments')
const { readPotion } = require('../inventory/potions')
const { stackOf, withTraits } = require('../inventory/stacks')
const { plainName } = require('../protocol/text')
const { readCareer } = require('../trading/career')
const { creatureOf, itemOf } = require('./names')

/** @typedef {import('../terrain/terrain').Contents} Contents */

/** @type {(components: any, tag: any) => import('../inventory/enchantments').Enchantments} those that this version has */
function enchantmentsOf(components, tag) {
  const component = components?.['minecraft:stored_enchantments'] ?? components?.['minecraft:enchantments'] ?? {}
  const levels = (tag?.StoredEnchantments ?? tag?.Enchantments)?.map((/** @type {any} */ { id, lvl }) => [id, lvl])
  /** @type {[string, unknown][]} */
  const pairs = levels ?? Object.entries(component.levels ?? component)
  const read = pairs.map(([id, level]) => readEnchantments({ [id]: level }))
  return Object.assign({}, ...read.filter((one) => typeof one !== 'string'))
}

/** @type {(item: any) => Held} Items have had components in place of a tag since 1.20.5. */
function stackFrom({ id, count, Count, components, tag }) {
  const name = itemOf(id)
  const damage = components?.['minecraft:damage'] ?? tag?.Damage ?? 0
  if (!name) return null
  return withTraits(stackOf(name, count ?? Count ?? 1, damage, enchantmentsOf(components, tag)), {
    potion: readPotion(components?.['minecraft:potion_contents'] ?? tag?.Potion),
    repairCost: components?.['minecraft:repair_cost'] ?? tag?.RepairCost,
  })
}

/** @type {(blockEntities: any[]) => Contents['containers']} */
const containersOf = (blockEntities) =>
  blockEntities
    .filter(({ Items }) => Items?.length > 0)
    .map(({ x, y, z, Items }) => ({
      position: [x, y, z],
      stacks: new Map(Items.map((/** @type {any} */ item) => [item.Slot ?? 0, stackFrom(item)])),
    }))

/** @type {(blockEntities: {id: string, x: number, y: number, z: number, SpawnData?: {entity?: {id?: string}}}[]) => Contents['spawners']} */
const spawnersOf = (blockEntities) =>
  blockEntities
    .filter(({ id }) => id === 'minecraft:mob_spawner')
    .map(({ x, y, z, SpawnData }) => ({
      position: [x, y, z],
      type: String(SpawnData?.entity?.id).replace(/^minecraft:/, ''),
    }))

/** @type {(entities: any[]) => Contents['mobs']} */
const mobsOf = (entities) =>
  entities.flatMap(({ id, Pos, Rotation = [0, 0], Passengers = [], ...tags }) => {
    const type = creatureOf(id)
    if (!type) return mobsOf(Passengers)
    if (Pos.length !== 3 || !Pos.every(Number.isFinite)) throw new RangeError('not a position')
    const traits = {
      noAi: Boolean(tags.NoAI),
      invulnerable: Boolean(tags.Invulnerable),
      customName: plainName(tags.CustomName),
      age: Math.min(0, tags.Age ?? 0),
      eggTicks: Math.max(0, tags.EggLayTime ?? 0),
      career: type === 'villager' ? readCareer(tags, stackFrom) : null,
      colour: (tags.Color ?? 0) & 15,
      sheared: Boolean(tags.Sheared),
    }
    const mob = { type, position: Pos, yaw: Rotation[0], pitch: Rotation[1], health: tags.Health, traits }
    return [mob, ...mobsOf(Passengers)]
  })

module.exports = { containersOf, spawnersOf, mobsOf }
