const fs = require('node:fs')
const path = require('node:path')
const { data } = require('../game')
const { tagged } = require('../protocol/tags')
const { villagerMind } = require('../trading/villager')
const { graze, shy, swim } = require('./animals')
const { isDark, isOnDarkGround } = require('./habitats')

/**
 * @typedef {object} Mind what one mob has in mind, which no save keeps
 * @property {() => void} think once a tick, while it lives
 * @property {() => void} [move] in place of walking
 * @property {() => import('../protocol/metadata').Looks} [looks] the metadata that only its kind has
 * @property {() => void} [dodge] in place of being hit by an arrow
 * @property {() => void} [perish] when its corpse vanishes
 *
 * @typedef {object} Species
 * @property {number} health
 * @property {number} armour
 * @property {number} damage of a blow, on normal
 * @property {number} range within which it follows a target
 * @property {number} speed vanilla's movement speed attribute
 * @property {number} strollPace how many times that speed it asks for when it wanders
 * @property {number} panicPace how many times that speed it asks for when it flees
 * @property {number} eye its height above the feet
 * @property {number} stepHeight
 * @property {number} magicShare how much of the damage of magic it takes
 * @property {{rest: number, hardRest: number, effect?: {name: string, ticks: number}}} archery ticks between draws
 * @property {[item: string, least: number, most: number][]} drops
 * @property {(mob: Mob, byPlayer: boolean) => Stack[]} [loot] what it drops besides
 * @property {(world: World) => Partial<import('./mob').MobRecord>} [outfit] what a new one is given
 * @property {(world: World, feet: Vec3) => boolean} spawnsAt
 * @property {(world: World, feet: Vec3) => boolean} bearsLight all that a spawner asks of a place, besides room
 * @property {number} [babyShare] of its packs
 * @property {string} [drownsInto] the type that it becomes under water
 * @property {(mob: Mob, victim: Creature) => void} [afterBlow]
 * @property {(mob: Mob) => Mind} mind
 * @property {boolean} isMonster
 * @property {boolean} hasGills
 * @property {boolean} [burnsByDay]
 * @property {boolean} [climbsWalls]
 * @property {boolean} [ignoresPoison]
 * @property {boolean} [isFireproof]
 * @property {boolean} [keepsTarget] whoever hurts it
 * @property {boolean} [letsSleep] though it is a monster
 * @property {(tag: string) => boolean} is
 *
 * @typedef {Partial<Species> & Pick<Species, 'mind'>} Monster what a file in `monsters/` exports
 */

const FOLDER = path.join(__dirname, 'monsters')

/** @type {Record<string, Monster>} each file is named after its type */
const MONSTERS = Object.fromEntries(
  fs.readdirSync(FOLDER).map((file) => [path.parse(file).name, require(path.join(FOLDER, file))]),
)

/** @type {Record<string, (mob: Mob) => void>} Any other animal stands still. */
const HABITS = {
  cow: graze,
  pig: graze,
  sheep: graze,
  chicken: graze,
  mooshroom: graze,
  llama: graze,
  rabbit: shy,
  squid: swim,
}

/** @type {Record<string, Partial<Species>>} */
const ANIMALS = {
  cow: {
    health: 10,
    speed: 0.2,
    panicPace: 2,
    drops: [
      ['leather', 0, 2],
      ['beef', 1, 3],
    ],
  },
  pig: { health: 10, speed: 0.25, panicPace: 1.25, drops: [['porkchop', 1, 3]] },
  sheep: { health: 8, speed: 0.23, panicPace: 1.25, drops: [['mutton', 1, 2]] },
  chicken: {
    health: 4,
    speed: 0.25,
    panicPace: 1.4,
    drops: [
      ['feather', 0, 2],
      ['chicken', 1, 1],
    ],
  },
  squid: { health: 10, drops: [['ink_sac', 1, 3]] },
  mooshroom: {
    health: 10,
    speed: 0.2,
    panicPace: 2,
    drops: [
      ['leather', 0, 2],
      ['beef', 1, 3],
    ],
  },
  rabbit: {
    health: 3,
    speed: 0.3,
    strollPace: 0.6,
    panicPace: 2.2,
    drops: [
      ['rabbit_hide', 0, 1],
      ['rabbit', 1, 1],
    ],
  },
  villager: { mind: villagerMind },
  llama: { health: 22, speed: 0.175, strollPace: 0.7, panicPace: 1.2, drops: [['leather', 0, 2]] },
}

/** @type {(type: string) => Species} */
function describe(type) {
  const { id, category, height } = data.entitiesByName[type]
  return {
    health: 20,
    armour: 0,
    damage: 2,
    range: 16,
    speed: 0,
    strollPace: 1,
    panicPace: 1,
    eye: Number(height) * 0.89,
    stepHeight: 0.6,
    magicShare: 1,
    archery: { rest: 40, hardRest: 20 },
    drops: [],
    spawnsAt: isOnDarkGround,
    bearsLight: isDark,
    isMonster: category === 'Hostile mobs',
    hasGills: /^((glow_)?squid|cod|salmon|pufferfish|tropical_fish|tadpole)$/.test(type),
    is: (tag) => Boolean(tagged('entity_type', tag)?.has(id)),
    mind: (mob) => ({ think: () => HABITS[type]?.(mob) }),
    ...(ANIMALS[type] ?? MONSTERS[type]),
  }
}

/** @type {Record<string, Species>} */
const described = {}

/** @type {(type: string) => Species} */
function speciesOf(type) {
  described[type] ??= describe(type)
  return described[type]
}

/** @type {(type: string) => boolean} whether it is a monster whose ways this world knows */
const isKnownMonster = (type) => Object.hasOwn(MONSTERS, type)

module.exports = { speciesOf, isKnownMonster }
