// Casting obsidian. The water goes into the pool and not onto its bank, so it floods nothing. It stays there while a
// block is dug, runs into the gap before lava can, and hardens the lava beside and beneath it, so the drop cannot burn.

const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { withinTicks } = require('../../hands/effects')
const { harvestObstacle } = require('../../hands/tools')
const { towards } = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { settle, travel } = require('../../motion/travel')
const { againstLava, isStill } = require('../../senses/survey/sources')
const { connected } = require('../../world/terrain/clusters')
const { FACES, feetIn, lineTo, middleOfFace } = require('../../world/terrain/sight')
const { fetchDrops } = require('../gather/fetch-drops')
const { dropsAround, mine } = require('../gather/mining')
const { againstGathering } = require('../gather/yield-watch')
const { hasClearShot, surfaceOf, useAt } = require('./buckets')
const { repeat, requireItem } = require('./repeating')
const { reachWorksite } = require('./worksites')

const FULL = 'water_bucket'
const LEVEL = FACES.filter(({ y }) => y === 0)
/** A wider hollow is no part of the pool. */
const MOST_HOLLOW = 48
/** Water takes 5 ticks for a block, and as long to run dry. */
const FLOW_TICKS = 20
const DRYING_TICKS = 60
/** Pouring into lava costs a block of it, so it is worth a walk to use a pit that is there. */
const NEW_PIT = 12
/** Water from two buckets that meets becomes a spring. */
const APART = 5

/** @type {(cell: Point, step: Vec3) => Vec3} */
const beside = ({ x, y, z }, step) => step.offset(x, y, z)

/** @type {(terrain: Terrain, block: Point) => boolean} */
const isCastable = (terrain, block) =>
  terrain.at(block.x, block.y + 1, block.z).air &&
  (terrain.atPoint(block).name === 'obsidian' || isStill(terrain.atPoint(block), 'lava'))

/** @type {(terrain: Terrain, pit: Point, block: Point) => boolean} whether water in both would stay in the pool's bed */
function holdsWater(terrain, pit, block) {
  /** @param {Point} cell */
  const isHollow = (cell) => {
    const { opaque, lava } = terrain.atPoint(cell)
    return !opaque && !lava
  }
  return [pit, block].every((start) => {
    const hollow = [...connected(start, LEVEL, isHollow, MOST_HOLLOW).values()]
    const isBare = hollow.slice(1).every((cell) => terrain.atPoint(cell).air)
    return hollow.length < MOST_HOLLOW && isBare && !hollow.some(({ x, y, z }) => isHollow({ x, y: y - 1, z }))
  })
}

/**
 * How a bot in `cell` gets water beside a block, and back again.
 * @type {(terrain: Terrain, cell: Point, block: Point) => {pit: Point, aim: Vec3} | undefined}
 */
function pourFrom(terrain, cell, block) {
  const feet = feetIn(cell)
  if (cell.y <= block.y || (cell.x === block.x && cell.z === block.z)) return undefined
  if (lineTo(terrain, cell, block)?.length !== 0) return undefined
  const pits = LEVEL.map((step) => beside(block, step))
  const dry = pits.filter((pit) => terrain.atPoint(pit).air)
  for (const pit of [...dry, ...pits.filter((each) => isStill(terrain.atPoint(each), 'lava'))]) {
    if (!terrain.at(pit.x, pit.y + 1, pit.z).air || !hasClearShot(terrain, feet, surfaceOf(pit))) continue
    // A full bucket's aim goes through liquids, and the water lands in front of the face that it meets.
    const walls = FACES.flatMap((step, face) =>
      terrain.atPoint(beside(pit, step)).opaque ? middleOfFace(pit, face) : [],
    )
    const aim = walls.find((point) => hasClearShot(terrain, feet, point))
    if (aim) return { pit, aim }
  }
  return undefined
}

/** @type {(task: Task) => import('./worksites').Worksite} */
function castingSite({ terrain, body }) {
  return {
    names: ['lava', 'obsidian'],
    isReady: isCastable,
    against: (policy, block) => againstLava(policy, block) ?? body.rules.againstBreaking('obsidian', block),
    suits(cell, block) {
      const pour = pourFrom(terrain, cell, block)
      return pour !== undefined && !body.rules.againstChanging(pour.pit) && holdsWater(terrain, pour.pit, block)
    },
    apart: APART,
    detour: (block) => (LEVEL.some((step) => terrain.atPoint(beside(block, step)).air) ? 0 : NEW_PIT),
  }
}

/** @type {(task: Task, pit: Point) => Promise<void>} */
async function takeWaterBack(task, pit) {
  const { bot, body, terrain } = task
  if (!isStill(terrain.atPoint(pit), 'water') || !(await body.windows.confirm(task)).bucket) return
  /** @param {Point} cell */
  const suits = (cell) => cell.y > pit.y && hasClearShot(terrain, feetIn(cell), surfaceOf(pit))
  if (!hasClearShot(terrain, bot.entity.position, surfaceOf(pit))) await travel(task, towards(feetIn(pit), 2, suits))
  if (!(await useAt(task, 'bucket', surfaceOf(pit))))
    throw new Failure('refused', `The water at ${spot(pit)} could not be taken back.`)
}

/** @type {Skill<'cast', {enough: number, open: {pit: Point, block: Point}}>} */
async function cast(task, { open, ...job }) {
  const { bot, terrain } = task
  /** @type {Entity[] | null} */
  let drops = null

  async function once() {
    const obstacle = againstGathering(task) ?? harvestObstacle(bot, 'obsidian')
    if (obstacle) throw obstacle
    requireItem(task, FULL)
    const block = await reachWorksite(task, castingSite(task), job.near)
    const pour = pourFrom(terrain, await settle(task), block)
    if (!pour) return
    open = { pit: pour.pit, block }
    drops = []
    const isCast = () => terrain.atPoint(block).name === 'obsidian' && isStill(terrain.atPoint(pour.pit), 'water')
    if (!(await useAt(task, FULL, pour.aim)) || !(await withinTicks(task, isCast, 1))) return
    if (!new Policy(task).isFreeToBreak(block.x, block.y, block.z)) return
    drops = null
    drops = (await mine(task, block)) ?? []
    await withinTicks(task, () => terrain.atPoint(block).name !== 'air', FLOW_TICKS)
  }

  /** @param {Task} worker */
  async function clearUp(worker) {
    if (!open) return
    const { pit, block } = open
    await takeWaterBack(worker, pit)
    if (worker !== task) return
    const isDry = () => [pit, block].every((cell) => !terrain.atPoint(cell).water)
    await withinTicks(task, isDry, DRYING_TICKS)
    await fetchDrops(task, drops ?? (await dropsAround(task, block)))
    open = undefined
  }

  task.keep.add(FULL).add('bucket')
  return repeat(task, job, { once, clearUp, rest: () => ({ open }) })
}

module.exports = { skills: { cast } }
