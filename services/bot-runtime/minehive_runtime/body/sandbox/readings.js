// What code can read of the world, as plain data. Nothing here changes anything. The arguments come from the code.

const { Vec3 } = require('vec3')
const { Failure, Task } = require('../core/task')
const { within } = require('../motion/goals')
const { SCAFFOLD } = require('../motion/policy')
const { findPath } = require('../motion/find-path')
const { distanceTo, metadataOf } = require('../world/creatures')
const { contentOf } = require('../world/items/drops')
const { scan } = require('../world/terrain/scan')
const { cellOf } = require('../world/terrain/standing')
const { UNLOADED } = require('../world/terrain/states')

const MAX_RADIUS = 128
const MAX_BLOCKS = 40_000
const FIRST_RADIUS = 8
const PATH_SEARCH_MS = 10_000
const DETOUR_SECONDS = 6

/** @param {Point} point */
function cellAt({ x, y, z }) {
  if (![x, y, z].every(Number.isFinite)) throw new Error('A position needs the numbers x, y and z.')
  return new Vec3(x, y, z).floor()
}

/** @param {number} distance null stands for Infinity, which JSON lacks */
const radiusOf = (distance) => Math.min(Math.ceil(distance ?? MAX_RADIUS), MAX_RADIUS)

/** @param {Item | null} item */
function describeItem(item) {
  if (!item) return null
  const { name, displayName, type, count, slot, stackSize, durabilityUsed, maxDurability } = item
  return { name, displayName, type, count, slot, stackSize, durabilityUsed, maxDurability }
}

/** @type {(bot: Bot, entity: Entity) => object} */
function describeEntity(bot, entity) {
  const { id, name, displayName, username, type, kind, position, velocity, yaw, pitch, height, width, onGround } =
    entity
  const names = { id, name, displayName, username, type, kind }
  const health = entity === bot.entity ? bot.health : metadataOf(bot, entity, 'health')
  const villager = metadataOf(bot, entity, 'villager_data')
  const item = name === 'item' ? contentOf(entity) : undefined
  const extras = { health, villager, item: item && { name: item.name, count: item.count } }
  return { ...names, position, velocity, yaw, pitch, height, width, onGround, ...extras }
}

/** @type {Record<string, (task: Task, ...args: any[]) => unknown>} */
module.exports = {
  self({ bot }) {
    const { username, version, health, food, foodSaturation, oxygenLevel, isRaining, isSleeping, experience } = bot
    const { timeOfDay, day, isDay, age, moonPhase } = bot.time
    const { gameMode, dimension, difficulty } = bot.game
    return {
      ...{ username, version, health, food, foodSaturation, oxygenLevel, isRaining, isSleeping, experience },
      id: bot.entity.id,
      time: { timeOfDay, day, isDay, age, moonPhase },
      game: { gameMode, dimension, difficulty },
      heldItem: describeItem(bot.heldItem),
      biome: bot.registry.biomes[bot.world.getBiome(bot.entity.position.floored())]?.name ?? '',
    }
  },

  slots: ({ bot }) => bot.inventory.slots.map(describeItem),

  players: ({ bot }) => Object.values(bot.players).map(({ username, entity }) => ({ username, id: entity?.id })),

  entity: ({ bot }, id) => (Object.hasOwn(bot.entities, id) ? describeEntity(bot, bot.entities[id]) : null),

  entities({ bot }, radius) {
    return Object.values(bot.entities)
      .filter((entity) => entity.name && distanceTo(bot, entity) <= (radius ?? Infinity))
      .sort((a, b) => distanceTo(bot, a) - distanceTo(bot, b))
      .map((entity) => describeEntity(bot, entity))
  },

  isEntityType: ({ bot }, name) => Object.hasOwn(bot.registry.entitiesByName, name),

  stateAt: ({ terrain }, point) => terrain.atPoint(cellAt(point)).template?.stateId ?? null,

  state({ bot, terrain }, id) {
    const { template, air, open, floor } = Object.hasOwn(bot.registry.blocksByStateId, id)
      ? terrain.state(id)
      : UNLOADED
    if (!template) return null
    const { name, displayName, type, stateId, metadata, boundingBox, diggable, hardness, transparent } = template
    const block = { name, displayName, type, stateId, metadata, boundingBox, diggable, hardness, transparent }
    return { block, properties: template.getProperties(), air, open, floor }
  },

  /** The ids of the block states in the sections around, some of which may lie further off. */
  async statesAround(task, distance) {
    const ids = new Set()
    /** @param {State} state */
    const note = ({ template }) => {
      ids.add(template?.stateId)
      return false
    }
    await scan(task, task.bot.entity.position.floored(), radiusOf(distance), note, () => {})
    return [...ids]
  },

  async blockNames(task, distance) {
    const names = new Set()
    const origin = task.bot.entity.position.floored()
    /** @param {State} state */
    const isNew = ({ air, name }) => !air && !names.has(name)
    await scan(task, origin, radiusOf(distance), isNew, ({ name }) => names.add(name))
    return [...names]
  },

  /** The nearest blocks in the given states, each as [state, x, y, z]. */
  async blocks(task, ids, distance, count) {
    const wanted = new Set(ids)
    const origin = task.bot.entity.position.floored()
    const most = Math.min(count ?? MAX_BLOCKS, MAX_BLOCKS)
    // A common block is found close by, so the ball grows only as far as it must.
    for (let radius = FIRST_RADIUS; ; radius = Math.ceil(radius * 1.5)) {
      /** @type {number[][][]} by squared distance */
      const shells = []
      let found = 0
      await scan(
        task,
        origin,
        Math.min(radius, radiusOf(distance)),
        ({ template }) => wanted.has(template?.stateId),
        ({ template }, x, y, z) => {
          const squared = (x - origin.x) ** 2 + (y - origin.y) ** 2 + (z - origin.z) ** 2
          shells[squared] ??= []
          shells[squared].push([template?.stateId ?? 0, x, y, z])
          found++
        },
      )
      if (found >= most || !(radius < radiusOf(distance))) return shells.flat().slice(0, most)
    }
  },

  async isClearPath({ body, bot, terrain }, point) {
    const search = new Task(body)
    search.mayDig = false
    search.keep.add(SCAFFOLD)
    const goal = within(cellAt(point).offset(0.5, 0, 0.5), 1.5)
    const timer = setTimeout(() => search.stop(new Failure('no_path', 'The search took too long.')), PATH_SEARCH_MS)
    try {
      return (await findPath(search, cellOf(terrain, bot.entity.position), goal, DETOUR_SECONDS, new Set())) !== null
    } catch (error) {
      if (error instanceof Failure) return false
      throw error
    } finally {
      clearTimeout(timer)
    }
  },
}
