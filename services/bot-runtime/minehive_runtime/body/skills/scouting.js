// Looking for what the hive lacks: over the land, and in chests and furnaces.

const { positionOf } = require('../link/senses')
const { towards } = require('../movement/goals')
const { Policy } = require('../movement/policy')
const { settle, travel } = require('../movement/travel')
const { freeAnimals } = require('../survey/creatures')
const { findDeposits } = require('../survey/deposits')
const { Failure } = require('../task')
const { amounts, spot } = require('../words')
const { FURNACE, insideOf } = require('./furnace')
const { surface } = require('./shafts')
const { contents, stationSlots } = require('./shifting')
const { CHESTS, openAt } = require('./stations')

const LEG_BLOCKS = 20
const ARRIVED = 6
/** The reach of the survey that came before. What is found must lie well within that of the next. */
const SURVEYED = 48
const SIGHT = 44

/**
 * @typedef {import('../task').Task} Task
 * @typedef {import('../terrain/terrain').Point} Point
 */

/** @type {(a: Point, b: Point) => number} */
const across = (a, b) => Math.hypot(a.x - b.x, a.z - b.z)

/**
 * Walks over the land towards a place, and stops on seeing one of the blocks or animals that was not in sight before.
 * @param {Task} task
 * @param {{toward: Point, blocks: string[], animals: string[]}} args
 */
async function explore(task, { toward, blocks, animals }) {
  const { bot, body } = task
  const start = await settle(task)
  const known = new Set(freeAnimals(body))
  async function discovery() {
    const animal = freeAnimals(body).find((one) => animals.includes(one.name ?? '') && !known.has(one))
    if (animal) return `${animal.name} at ${spot(animal.position)}`
    const origin = bot.entity.position.floored()
    const deposits = await findDeposits(task, new Policy(task), { names: blocks, origin, radius: SIGHT })
    const deposit = deposits.find(({ position }) => across(position, start) > SURVEYED)
    return deposit && `${deposit.block} at ${spot(deposit.position)}`
  }

  await surface(task)
  task.progress = () => ({ position: positionOf(bot) })
  while (across(await settle(task), toward) > ARRIVED) {
    const here = await settle(task)
    const left = Math.max(ARRIVED, across(here, toward) - LEG_BLOCKS)
    const trip = await travel(
      task,
      towards({ ...toward, y: here.y }, left, (cell) => across(cell, toward) < left),
    )
    const found = await discovery()
    if (found) return `Saw ${found}.`
    // That the land ends here is a finding too.
    if (trip !== 'arrived' && across(bot.entity.position, start) > LEG_BLOCKS) break
    if (trip !== 'arrived') throw new Failure('no_path', `There is no way towards ${spot(toward)}.`)
  }
  return `Explored as far as ${spot(bot.entity.position)}, and saw nothing of use.`
}

/**
 * Looks into a chest or a furnace.
 * @param {Task} task
 * @param {{at: Point}} args
 */
async function inspect(task, { at }) {
  /** @param {import('../terrain/terrain').State} state */
  const wants = (state) => CHESTS.test(state.name) || FURNACE.wants(state)
  const window = await openAt(task, { label: 'chest or furnace', wants }, at)
  const state = task.terrain.atPoint(at)
  const held = contents(window, stationSlots(window))
  const inside = FURNACE.wants(state) ? insideOf(window) : { contents: held }
  task.progress = () => inside
  return `The ${state.name} at ${spot(at)} holds ${amounts(held)}.`
}

module.exports = { explore, inspect }
