// Mindcraft's `world`, without the leading argument `bot`.

const { blockAt, blocksWhere, stateOf } = require('./blocks')
const { entitiesWithin, ownEntity } = require('./entities')
const { ask } = require('./host')

/** In the order of the game's registry. */
const PROFESSIONS =
  'Unemployed Armorer Butcher Cartographer Cleric Farmer Fisherman Fletcher Leatherworker Librarian Mason Nitwit Shepherd Toolsmith Weaponsmith'
const [STORAGE, OFF_HAND] = [9, 45]

/**
 * @typedef {import('./blocks').Block} Block
 * @typedef {InstanceType<typeof import('./entities').Entity>} Entity
 * @typedef {string | string[] | null} Names
 */

/** @param {Block | null} block */
const stateIn = (block) => block && stateOf(block.stateId)

const getPosition = () => ownEntity().position

const getBlockAtPosition = (x = 0, y = 0, z = 0) => blockAt(getPosition().offset(x, y, z))

/** @type {(types?: Names, distance?: number, count?: number) => Block[]} */
function getNearestBlocks(types = null, distance = 8, count = 10_000) {
  const names = [types].flat()
  return blocksWhere((block) => (types === null ? !stateIn(block)?.air : names.includes(block.name)), distance, count)
}

function getNearbyPlayers(maxDistance = 16) {
  const own = ownEntity()
  return entitiesWithin(maxDistance).filter((entity) => entity.type === 'player' && entity !== own)
}

/** @returns {{name: string, count: number}[]} */
const getInventoryStacks = () => ask('slots').slice(STORAGE, OFF_HAND).filter(Boolean)

module.exports = {
  getPosition,
  getBlockAtPosition,
  getNearestBlocks,
  getNearbyPlayers,
  getInventoryStacks,

  getBiomeName: () => ask('self').biome,

  getNearestFreeSpace(size = 1, distance = 8) {
    /** @param {Vec3} corner on the ground */
    function isFree(corner) {
      for (let cell = 0; cell < size * size; cell++) {
        const ground = corner.offset(cell % size, 0, Math.floor(cell / size))
        if (!stateIn(blockAt(ground.offset(0, 1, 0)))?.air || !stateIn(blockAt(ground))?.floor) return false
      }
      return true
    }
    const [ground] = blocksWhere((block) => stateIn(block)?.floor && isFree(block.position), distance, 1)
    return ground?.position.offset(0, 1, 0)
  },

  getSurroundingBlocks: () =>
    ['Block Below', 'Block at Legs', 'Block at Head'].map(
      (label, index) => `${label}: ${getBlockAtPosition(0, index - 1, 0)?.name ?? 'air'}`,
    ),

  /** @param {Names} ignored */
  getFirstBlockAboveHead(ignored = null, distance = 32) {
    const overhead = getPosition().offset(0, 2, 0)
    for (let height = 0; height < distance; height++) {
      const block = blockAt(overhead.offset(0, height, 0))
      if (block && !stateIn(block)?.air && ![ignored].flat().includes(block.name)) {
        return `${block.name} (${height} blocks up)`
      }
    }
    return 'none'
  },

  /** @param {(block: Block) => unknown} predicate */
  getNearestBlocksWhere: (predicate, distance = 8, count = 10_000) => blocksWhere(predicate, distance, count),

  /** @param {string} type */
  getNearestBlock: (type, distance = 16) => getNearestBlocks(type, distance, 1)[0] ?? null,

  getNearbyBlockTypes: (distance = 16) => ask('blockNames', distance),

  getNearbyEntities: (maxDistance = 16) => entitiesWithin(maxDistance),

  /** @param {(entity: Entity) => unknown} predicate */
  getNearestEntityWhere(predicate, maxDistance = 16) {
    const own = ownEntity()
    return entitiesWithin(maxDistance).find((entity) => entity !== own && predicate(entity)) ?? null
  },

  getNearbyEntityTypes: () => [...new Set(entitiesWithin(16).map(({ name }) => name))],

  getNearbyPlayerNames: () => getNearbyPlayers(64).map(({ username }) => username),

  /** @param {Entity} entity */
  getVillagerProfession({ name, villager = { villagerProfession: 0, level: 1 } }) {
    const profession = name === 'villager' && PROFESSIONS.split(' ')[villager.villagerProfession]
    return profession ? `${profession} L${villager.level}` : 'Unknown'
  },

  /** @param {string} name */
  isEntityType: (name) => ask('isEntityType', name),

  getInventoryCounts() {
    /** @type {Record<string, number>} */
    const counts = {}
    for (const { name, count } of getInventoryStacks()) counts[name] = (counts[name] ?? 0) + count
    return counts
  },

  getCraftableItems: () => ask('world.getCraftableItems'),

  /** @param {Entity} target */
  isClearPath: async (target) => ask('isClearPath', target.position ?? target),

  shouldPlaceTorch: () => ask('world.shouldPlaceTorch'),
}
