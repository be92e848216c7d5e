// What farm animals do besides walking about: they follow food, mate, lay eggs and grow their wool again.

const { chance, roll } = require('../chance')
const { dropAt } = require('../dropped-item')
const { data } = require('../game')
const { OFF_HAND } = require('../inventory/inventory')
const { stackOf } = require('../inventory/stacks')
const { tagged } = require('../protocol/tags')
const { AIR } = require('../terrain/block-states')
const { walkTo } = require('./walking')

const EGG_TICKS = 6000
const BABY_AGE = -24_000
const RESTING_AGE = 6000
const COURTING = { blocks: 8, near: 3, ticks: 60 }
const TEMPTING = { blocks: 10, near: 2.5 }
/** @type {Record<string, number | undefined>} */
const TEMPTED_PACE = { cow: 1.25, mooshroom: 1.25, pig: 1.2, sheep: 1.1, llama: 1.25 }
/** An animal that follows something looks for a new path this often. */
const PATH_TICKS = 10
const HEARTS = 18

/** @type {WeakMap<Mob, number>} for how many ticks it has been making for its mate */
const courted = new WeakMap()

/** @type {(mob: Mob, item: string | undefined) => boolean} */
function eats({ type }, item) {
  const foods = tagged('item', `${type === 'mooshroom' ? 'cow' : type}_food`)
  return Boolean(item && foods?.has(data.itemsByName[item].id))
}

/** @type {(player: Player, mob: Mob) => boolean} */
const holdsFoodOf = ({ inventory }, mob) =>
  eats(mob, inventory.held?.name) || eats(mob, inventory.slots[OFF_HAND]?.name)

/** @param {Mob} sheep */
function eatGrass({ world, position, traits }) {
  const [feet, ground] = [0, -1].map((dy) => world.terrain.blockAt(position.offset(0, dy, 0)).name)
  if (feet !== 'short_grass' && ground !== 'grass_block') return
  // Vanilla turns the grass block to dirt, and lets grass spread over that again. This world does neither.
  if (feet === 'short_grass' && world.gameRules.mobGriefing) world.terrain.setBlock(position.floored(), AIR)
  traits.sheared = false
}

/** @param {Mob} mob one tick of its life */
function live(mob) {
  const { traits, type, world } = mob
  traits.age -= Math.sign(traits.age)
  if (traits.love > 0) traits.love = mob.lastHit && world.age - mob.lastHit.age <= 1 ? 0 : traits.love - 1
  if (traits.sheared && chance(1 / 1000)) eatGrass(mob)
  if (type !== 'chicken' || mob.isBaby) return
  traits.eggTicks ||= EGG_TICKS + roll(0, EGG_TICKS - 1)
  if (--traits.eggTicks === 0) dropAt(world, mob.position, stackOf('egg', 1))
}

/** @type {(mob: Mob, other: Creature, near: number, pace: number) => void} */
function makeFor(mob, other, near, pace) {
  if (other.position.distanceTo(mob.position) < near) mob.path = []
  else if ((mob.world.age + mob.id) % PATH_TICKS === 0) walkTo(mob, other.position, pace)
}

/**
 * @template {Creature} T
 * @param {Mob} mob
 * @param {Iterable<T>} others
 * @param {number} blocks
 * @param {(other: T) => boolean} suits
 */
function nearestTo({ position }, others, blocks, suits) {
  /** @type {T | undefined} */
  let nearest
  for (const other of others) {
    const distance = other.position.distanceTo(position)
    if (distance <= blocks && other.isAlive && suits(other)) [nearest, blocks] = [other, distance]
  }
  return nearest
}

/** @type {(mob: Mob) => boolean} whether it has a mate to go to */
function court(mob) {
  if (mob.traits.love === 0) return false
  const isMate = (/** @type {Mob} */ other) => other !== mob && other.type === mob.type && other.traits.love > 0
  const mate = nearestTo(mob, mob.world.mobs, COURTING.blocks, isMate)
  const ticks = mate ? (courted.get(mob) ?? 0) + 1 : 0
  courted.set(mob, ticks)
  if (!mate) return false
  makeFor(mob, mate, 1, 1)
  if (ticks < COURTING.ticks || mate.position.distanceTo(mob.position) >= COURTING.near) return true
  for (const parent of [mob, mate]) {
    Object.assign(parent.traits, { age: RESTING_AGE, love: 0 })
    courted.delete(parent)
  }
  mob.showStatus(HEARTS)
  mob.beget({ traits: { age: BABY_AGE, colour: (chance(0.5) ? mob : mate).traits.colour } })
  return true
}

/** @type {(mob: Mob) => boolean} whether a player holds out its food */
function followFood(mob) {
  if (mob.lonelyTicks > 0) return false
  const tempts = (/** @type {Player} */ player) => player.gameMode !== 'spectator' && holdsFoodOf(player, mob)
  const player = nearestTo(mob, mob.world.players, TEMPTING.blocks, tempts)
  if (player) makeFor(mob, player, TEMPTING.near, TEMPTED_PACE[mob.type] ?? 1)
  return player !== undefined
}

module.exports = { HEARTS, court, eats, followFood, holdsFoodOf, live }
