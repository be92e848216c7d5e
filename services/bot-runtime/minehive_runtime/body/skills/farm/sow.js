// Laying out the swarm's own fields.

const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { breakBlock } = require('../../hands/digging')
const { takesEffect } = require('../../hands/effects')
const { Policy } = require('../../motion/policy')
const { bringIntoView } = require('../../motion/travel')
const { FIELD_RADIUS } = require('../../senses/survey/fields')
const { Ground, slownessWith } = require('../../senses/survey/ground')
const { blockTarget } = require('../../world/claims/claims')
const { countItems, ownStacks } = require('../../world/items/inventory')
const { PLANTS, above, below, isKnownBySoil, ownYoung } = require('../../world/plants')
const { scan } = require('../../world/terrain/scan')
const { feetIn } = require('../../world/terrain/sight')
const { keyOf } = require('../../world/terrain/terrain')
const { plantIn, reachSoil, workSoil } = require('../gather/farming')
const { aimBucket } = require('../use/buckets')

const SOWING_RADIUS = 12
const GAP_RADIUS = 32
const NEARBY = [-2, -1, 0, 1, 2].flatMap((dx, _, steps) => steps.map((dz) => [dx, dz]))
const MAX_MISSES = 4
/** Of the nearest places, so many are compared. */
const COMPARED = 80
/** Blocks of walking that it is worth for a crop to take a third less time. */
const WORTH_OF_SPEED = 24
/** Aimed at so high in the hole, a bucket clears the near rim. */
const WELL_AIM = 0.85

/** @typedef {import('../../world/plants').Plant} Plant */

/** @param {Bot} bot */
const hoeOf = (bot) => ownStacks(bot).find(({ name }) => name.endsWith('_hoe'))?.name

/** @type {(task: Task, soil: Point) => Promise<boolean>} whether the bot has got to it, and nothing grows on it now */
async function weed(task, soil) {
  if (!(await reachSoil(task, soil))) return false
  if (task.terrain.atPoint(above(soil)).plant) await breakBlock(task, above(soil))
  return task.terrain.atPoint(above(soil)).air
}

/** @type {(task: Task, soil: Point) => Promise<boolean>} */
async function till(task, soil) {
  const isTilled = () => task.terrain.atPoint(soil).name === 'farmland'
  const hoe = hoeOf(task.bot)
  if (isTilled() || !hoe || !(await weed(task, soil))) return isTilled()
  // A bot that is stopped in mid-click would leave farmland that is nobody's.
  if (await task.wait(workAndNote(task.sibling(), hoe, soil, isTilled))) return true
  task.refused.add(keyOf(soil))
  return false
}

/** @type {typeof workSoil} */
async function workAndNote(task, hoe, soil, isTilled) {
  if (await workSoil(task, hoe, soil, isTilled)) task.body.belongings.notePlot(soil)
  return isTilled()
}

/** @type {(task: Task, plant: Plant, well: Point) => Promise<void>} */
async function pourWell(task, plant, well) {
  const { bot, terrain } = task
  const refusal = (/** @type {string} */ why) => new Failure('refused', `Poured no water at ${spot(well)}: ${why}.`)
  if (!countItems(bot).water_bucket) throw new Failure('missing_items', 'There is no water_bucket in the inventory.')
  if (!new Ground(new Policy(task), plant).holdsWater(well)) throw refusal('the ground there has changed')
  const isBeside = (/** @type {Point} */ { x, y, z }) => y === well.y + 1 && Math.hypot(x - well.x, z - well.z) >= 1
  const isDug = (await weed(task, well)) && (await reachSoil(task, well, isBeside)) && (await breakBlock(task, well))
  if (!isDug || !(await aimBucket(task, feetIn(well).offset(0, WELL_AIM, 0), 'water_bucket')))
    throw refusal('the bot cannot get at it')
  bot.activateItem()
  if (!(await takesEffect(task, () => terrain.atPoint(well).water, 1))) throw refusal('the server does not allow it')
}

/**
 * @param {Task} task
 * @param {Plant} plant
 * @param {Point} near
 * @returns {Promise<Point[]>} the bare farmland in others' fields of that crop. The swarm's own lies bare on purpose.
 */
async function gapsAround(task, plant, near) {
  const { body, terrain } = task
  /** @type {Point[]} */
  const gaps = []
  const wants = (/** @type {State} */ { name }) => name === 'farmland'
  await scan(task, near, GAP_RADIUS, wants, (_state, x, y, z) => {
    const soil = { x, y, z }
    if (!terrain.atPoint(above(soil)).air || body.rules.isOurs(soil) || body.rules.againstChanging(above(soil))) return
    const crops = NEARBY.map(([dx, dz]) => terrain.at(x + dx, y + 1, z + dz))
      .filter(({ crop, name }) => crop || name.endsWith('_stem'))
      .map(({ name }) => name)
    if (crops.length > 0 && crops.every((name) => name === plant.block)) gaps.push(soil)
  })
  return gaps
}

/** One go of planting, on the best ground first. */
class Sowing {
  sown = 0
  /** @type {Point | undefined} */
  last
  /** @type {Point[]} */
  #gaps = []
  /** @type {Point[]} */
  #places = []
  #task
  #plant
  #near
  #needsWater
  #ground

  /**
   * @param {Task} task
   * @param {Plant} plant
   * @param {Point} near
   * @param {boolean} needsWater
   */
  constructor(task, plant, near, needsWater) {
    this.#task = task
    this.#plant = plant
    this.#near = feetIn(near).floor()
    this.#needsWater = needsWater
    this.#ground = new Ground(new Policy(task), plant)
  }

  /**
   * @param {number} count
   * @param {boolean} [fillsGaps]
   * @returns {Promise<Failure | null>} why it sowed fewer
   */
  async run(count, fillsGaps = false) {
    const task = this.#task
    const { seed, ground } = this.#plant
    this.#places = await this.#ground.places(this.#near, SOWING_RADIUS)
    if (fillsGaps && this.#plant.young === this.#plant.block && ground === 'farmland')
      this.#gaps = await gapsAround(task, this.#plant, this.#near)
    for (let misses = 0; this.sown < count; ) {
      if (misses === MAX_MISSES) return new Failure('refused', 'the soil is out of reach, or the server forbids it')
      if (!(await task.body.windows.confirm(task))[seed]) return new Failure('missing_items', 'the bot has no more')
      const soil = this.#nextGap() ?? this.#nextPlace()
      if (!soil && ground === 'farmland' && !hoeOf(task.bot)) return new Failure('needs_tool', 'the bot has no hoe')
      if (!soil) return new Failure('no_room', `no ground near ${spot(this.#near)} suits it and is nobody's`)
      task.body.claims.set(blockTarget(seed, soil))
      const isSown = await this.#sowAt(soil)
      if (!isSown) task.refused.add(keyOf(soil))
      misses = isSown ? 0 : misses + 1
    }
    return null
  }

  /** @param {Point} soil */
  async #sowAt(soil) {
    const [task, plant] = [this.#task, this.#plant]
    const isGap = this.#gaps.includes(soil)
    const isField = plant.ground === 'farmland'
    if (!(await (isField ? till(task, soil) : weed(task, soil))) || !(await plantIn(task, plant.seed, soil)))
      return false
    this.sown++
    this.last = above(soil)
    if (!isField) task.body.belongings.notePlot(isKnownBySoil(plant) ? soil : above(soil))
    for (const beside of isField && !isGap ? this.#ground.surroundOf(soil) : []) await till(task, beside)
    return true
  }

  /** @param {Point} soil */
  #isFree(soil) {
    const { body, refused } = this.#task
    return this.#ground.isBare(soil) && !refused.has(keyOf(soil)) && !body.claims.rival(blockTarget('', soil))
  }

  #nextGap() {
    const { position } = this.#task.bot.entity
    const free = this.#gaps.filter((soil) => this.#isFree(soil))
    return free.sort((a, b) => feetIn(a).distanceTo(position) - feetIn(b).distanceTo(position))[0]
  }

  #nextPlace() {
    const { bot, terrain } = this.#task
    const ground = this.#ground
    const isField = this.#plant.ground === 'farmland'
    const mayTill = !isField || Boolean(hoeOf(bot))
    const isTilled = (/** @type {Point} */ soil) => terrain.atPoint(soil).name === 'farmland'
    /** @type {{soil: Point, cost: number}[]} */
    const options = []
    for (const soil of this.#places) {
      if (options.length === COMPARED) break
      if (!this.#isFree(soil) || !(mayTill || isTilled(soil))) continue
      if ((this.#needsWater && !ground.isWatered(soil)) || !ground.isUsable(soil)) continue
      const surround = isField ? ground.surroundOf(soil) : []
      const tilling = isField ? [soil, ...surround].filter((each) => !isTilled(each)).length : 0
      const walk = feetIn(soil).distanceTo(this.last ? feetIn(this.last) : this.#near)
      options.push({ soil, cost: WORTH_OF_SPEED * slownessWith(surround.length) + tilling + walk })
    }
    return options.sort((a, b) => a.cost - b.cost)[0]?.soil
  }
}

/** @type {Skill<'sow'>} */
async function sow(task, { seed, count, near, water, fills_gaps: fillsGaps }) {
  const plant = PLANTS.find((each) => each.seed === seed)
  if (!plant) throw new Failure('unknown', `Bots do not know how to sow ${seed}.`)
  await bringIntoView(task, near, FIELD_RADIUS)
  const sowing = new Sowing(task, plant, near, water !== 'any')
  task.report(
    () => ({ sown: sowing.sown, position: sowing.last }),
    () => ({ count: count - sowing.sown }),
  )
  const well = below(feetIn(near).floor())
  if (water === 'poured' && !task.terrain.atPoint(well).water) await pourWell(task, plant, well)
  const shortfall = await sowing.run(count, fillsGaps)
  const told = `Sowed ${sowing.sown} of ${count} ${seed} near ${spot(near)}`
  if (!shortfall) return `Sowed ${count} ${seed} near ${spot(near)}.`
  // A field that is smaller than was planned only has to bear more often.
  const isFull = shortfall.code === 'no_room' && ownYoung(task.body, plant, near, FIELD_RADIUS).length > 0
  if (sowing.sown > 0 || isFull) return `${told}: ${shortfall.message}.`
  throw shortfall.reworded(`${told}: ${shortfall.message}.`)
}

module.exports = { Sowing, skills: { sow } }
