const { data } = require('../game')
const { tagged } = require('../protocol/tags')

/**
 * @typedef {object} Species
 * @property {number} health
 * @property {number} armour
 * @property {number} speed vanilla's movement speed attribute
 * @property {number} strollPace how many times that speed it asks for when it wanders
 * @property {number} panicPace how many times that speed it asks for when it flees
 * @property {[item: string, least: number, most: number][]} drops
 * @property {string[]} rareDrops one of these falls to a player's kill in forty
 * @property {boolean} isMonster
 * @property {boolean} hasGills
 * @property {(tag: string) => boolean} is
 */

/** @type {Record<string, Partial<Species>>} */
const KNOWN = {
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
  zombie: { armour: 2, speed: 0.23, drops: [['rotten_flesh', 0, 2]], rareDrops: ['iron_ingot', 'carrot', 'potato'] },
  creeper: { speed: 0.25, drops: [['gunpowder', 0, 2]] },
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
  llama: { health: 22, speed: 0.175, strollPace: 0.7, panicPace: 1.2, drops: [['leather', 0, 2]] },
  skeleton: {
    drops: [
      ['arrow', 0, 2],
      ['bone', 0, 2],
    ],
  },
  spider: { health: 16, drops: [['string', 0, 2]] },
}

/** @type {(type: string) => Species} */
function speciesOf(type) {
  const { id, category } = data.entitiesByName[type]
  return {
    health: 20,
    armour: 0,
    speed: 0,
    strollPace: 1,
    panicPace: 1,
    drops: [],
    rareDrops: [],
    isMonster: category === 'Hostile mobs',
    hasGills: /^((glow_)?squid|cod|salmon|pufferfish|tropical_fish|tadpole)$/.test(type),
    is: (tag) => Boolean(tagged('entity_type', tag)?.has(id)),
    ...KNOWN[type],
  }
}

module.exports = { speciesOf }
