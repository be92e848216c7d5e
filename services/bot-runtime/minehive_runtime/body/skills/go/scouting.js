// Looking for what the hive lacks: over the land, and in chests and furnaces.

const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { contents, stationSlots } = require('../../hands/moving-items')
const { nearest } = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { bringIntoView, settle, travel } = require('../../motion/travel')
const { positionOf } = require('../../senses/senses')
const { freeAnimals } = require('../../senses/survey/creatures')
const { findDeposits } = require('../../senses/survey/deposits')
const { Daylight } = require('../../world/terrain/daylight')
const { FURNACE } = require('../make/furnace')
const { OpenFurnace } = require('../make/open-furnace')
const { CHESTS, openAt, reachStation } = require('../use/stations')
const { climbToSurface } = require('./shafts')

const LEG_BLOCKS = 20
/** A leg that takes this much longer than a straight walk leads through rock. */
const LEG_DETOUR_SECONDS = 60
const ARRIVED = 6
/** The reach of the survey that came before. What is found must lie well within that of the next. */
const SURVEYED = 48
const WELL_WITHIN = 36
/** As far as a server surely sends the land. */
const SIGHT = 72
const SAME_DEPOSIT = 8
const SAME_HERD = 32

/** @type {(a: Point, b: Point) => number} */
const across = (a, b) => Math.hypot(a.x - b.x, a.z - b.z)

/**
 * One leg towards a place, which ends on the surface wherever there is a sky.
 * @param {Task} task
 * @param {Point} toward
 */
async function walkLeg(task, toward) {
  const left = Math.max(ARRIVED, across(await settle(task), toward) - LEG_BLOCKS)
  const daylight = hasSky(task) ? new Daylight(task.terrain) : null
  const goal = nearest(
    (cell) => across(cell, toward) < left && (daylight?.reaches(cell) ?? true),
    (cell) => across(cell, toward) - left,
  )
  return travel(task, goal, { detourSeconds: LEG_DETOUR_SECONDS })
}

/** @param {Task} task */
const hasSky = ({ bot }) => bot.game.dimension !== 'the_nether'

/** @type {Skill<'explore'>} */
async function explore(task, { toward, blocks, animals, known, surveyed }) {
  const { bot, body } = task
  const start = await settle(task)
  // A scout walks on while the hive plans, so what it sees at the start may be news.
  const familiar = new Set(
    freeAnimals(body).filter(({ position }) => known.some((herd) => across(position, herd) <= SAME_HERD)),
  )
  /** @returns {Promise<{name: string, position: Point, isNear: boolean} | undefined>} */
  async function discovery() {
    const animal = freeAnimals(body).find((one) => animals.includes(one.name ?? '') && !familiar.has(one))
    if (animal) return { name: String(animal.name), position: animal.position, isNear: true }
    const origin = bot.entity.position.floored()
    const deposits = await findDeposits(task, new Policy(task), { names: blocks, origin, radius: SIGHT })
    const [first] = deposits
      .filter(({ position }) => across(position, surveyed ?? start) > SURVEYED)
      .filter(({ position }) => known.every((other) => across(position, other) > SAME_DEPOSIT))
      .sort((a, b) => across(a.position, origin) - across(b.position, origin))
    return first && { ...first, name: first.block, isNear: across(first.position, origin) <= WELL_WITHIN }
  }

  if (hasSky(task)) await climbToSurface(task)
  let found = false
  task.report(() => ({ position: positionOf(bot), found }))
  for (let target = toward, isBlocked = false; ; ) {
    const seen = await discovery()
    found = seen?.isNear ?? false
    if (seen?.isNear) return `Saw ${seen.name} at ${spot(seen.position)}.`
    const here = await settle(task)
    if (isBlocked && across(here, start) <= LEG_BLOCKS) {
      throw new Failure('no_path', `There is no way towards ${spot(target)}.`)
    }
    target = seen?.position ?? target
    // That the land ends here is a finding too.
    if (isBlocked || across(here, target) <= ARRIVED) return `Explored as far as ${spot(here)}, and saw nothing of use.`
    isBlocked = (await walkLeg(task, target)) !== 'arrived'
  }
}

/** @type {Skill<'inspect'>} */
async function inspect(task, { at, worth_seconds: worthSeconds }) {
  /** @param {State} state */
  const wants = (state) => CHESTS.test(state.name) || FURNACE.wants(state)
  await bringIntoView(task, at)
  if (worthSeconds && wants(task.terrain.atPoint(at)) && !(await reachStation(task, at, undefined, worthSeconds))) {
    return `Left the ${task.terrain.atPoint(at).name} at ${spot(at)} alone, since it is too hard to get at.`
  }
  const window = await openAt(task, { label: 'chest or furnace', wants }, at)
  const state = task.terrain.atPoint(at)
  const held = contents(window, stationSlots(window))
  const inside = FURNACE.wants(state) ? new OpenFurnace(task, at, window).facts : { contents: held }
  task.report(() => inside)
  return `The ${state.name} at ${spot(at)} holds ${amounts(held)}.`
}

module.exports = { walkLeg, skills: { explore, inspect } }
