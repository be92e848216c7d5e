const { HERD_RADIUS } = require('../../core/constants.json')
const { depthAt } = require('../../world/breath')
const { creaturesWithin, isMonster, isPrey, reasonToSpare } = require('../../world/creatures')
const { isKept } = require('../../world/pens')

const MOST_MONSTERS = 16
const SWIMMER = /^(cod|salmon|pufferfish|tropical_fish|squid)$/
/** As deep as a bot dives after one. */
const DIVE_BLOCKS = 8

/**
 * @param {BotBody} body
 * @returns {Entity[]} the grown animals in sight that are nobody's, nearest first
 */
function freeAnimals(body) {
  /** @param {Entity} entity */
  function isGame(entity) {
    const { name = '', type, position } = entity
    if (SWIMMER.test(name)) return depthAt(body.terrain, position.floored()) <= DIVE_BLOCKS
    // Slimes keep to their places as herds do.
    return name === 'slime' || (String(type) === 'animal' && !isMonster(entity))
  }
  return creaturesWithin(body.bot, Infinity).filter((entity) => isGame(entity) && !reasonToSpare(body, entity))
}

/**
 * A herd is named after its oldest member, so that bots that see the same animals report the same herds.
 * @param {Entity[]} animals
 */
function herdsOf(animals) {
  /** @type {{first: Entity, count: number}[]} */
  const herds = []
  for (const animal of animals.sort((a, b) => a.id - b.id)) {
    const herd = herds.find(
      ({ first }) => first.name === animal.name && first.position.distanceTo(animal.position) <= HERD_RADIUS,
    )
    if (herd) herd.count++
    else herds.push({ first: animal, count: 1 })
  }
  return herds.map(({ first, count }) => ({ animal: String(first.name), count, position: first.position.floored() }))
}

/** @param {BotBody} body */
function findHerds(body) {
  const kept = creaturesWithin(body.bot, Infinity).filter((one) => isPrey(one) && isKept(body, one))
  return [...herdsOf(freeAnimals(body)), ...herdsOf(kept).map((herd) => ({ ...herd, is_kept: true }))]
}

/** @param {BotBody} body */
function findMonsters({ bot }) {
  const monsters = creaturesWithin(bot, Infinity).filter(isMonster).slice(0, MOST_MONSTERS)
  return monsters.map((monster) => ({ what: String(monster.name), position: monster.position.floored() }))
}

module.exports = { findHerds, findMonsters, freeAnimals }
