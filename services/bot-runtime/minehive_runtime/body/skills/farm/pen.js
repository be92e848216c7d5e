// Fencing a pair of wild animals in, so that the herd that is bred from them stays.

const { Vec3 } = require('vec3')
const { BREEDING_PAIR } = require('../../core/constants.json')
const { Failure } = require('../../core/task')
const { shareTime } = require('../../core/time-slices')
const { spot } = require('../../core/words')
const { withinTicks } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { Policy } = require('../../motion/policy')
const { Ground } = require('../../senses/survey/ground')
const { creaturesWithin } = require('../../world/creatures')
const { PEN_REACH, isInOwnPen } = require('../../world/pens')
const { above, below } = require('../../world/plants')
const { feetIn } = require('../../world/terrain/sight')
const { place } = require('../build/place')
const { RANGE, againstFree, findAnimal } = require('../gather/animals')
const { reach } = require('../go/go')
const { lure } = require('./luring')

const SITE_RADIUS = 24
const TRIES = 4
/** For an animal to walk in, or to step off a place where a fence goes. */
const WALK_TICKS = 80
const STEPS = Array.from({ length: 2 * PEN_REACH + 1 }, (_, step) => step - PEN_REACH)
/** From the middle. The gate is in the south side. */
const [GATE, DOORSTEP, FAR_END] = [PEN_REACH, PEN_REACH + 2, 1 - PEN_REACH].map((z) => new Vec3(0, 0, z))
const SQUARE = STEPS.flatMap((x) => STEPS.map((z) => new Vec3(x, 0, z)))
const FENCES = SQUARE.filter(
  (cell) => Math.max(Math.abs(cell.x), Math.abs(cell.z)) === PEN_REACH && !cell.equals(GATE),
).sort((a, b) => Math.atan2(-a.x, -a.z) - Math.atan2(-b.x, -b.z))
const FLOOR = [...SQUARE, GATE.offset(0, 0, 1), DOORSTEP]

/** @type {(task: Task, near: Point) => Promise<Vec3>} the middle of level, wild ground, or of a pen that was begun */
async function chooseSite(task, near) {
  const { terrain, body } = task
  const ground = new Ground(new Policy(task), { ground: 'soil' })
  const middles = (await ground.places(feetIn(near).floor(), SITE_RADIUS)).map((soil) => feetIn(above(soil)).floor())
  /** @param {Point} cell */
  const isOwnFence = (cell) => terrain.atPoint(cell).fence && body.rules.isOurs(cell)
  const begun = middles.find(
    (middle) => FENCES.filter((step) => isOwnFence(middle.plus(step))).length > FENCES.length / 2,
  )
  if (begun && ground.isBare(below(begun.plus(GATE)))) return begun
  if (begun) throw new Failure('no_room', `The swarm has a pen at ${spot(begun)} already.`)
  for (const middle of middles) {
    await shareTime(task)
    const floor = FLOOR.map((step) => middle.plus(step))
    const isLevel = floor.every(({ x, y, z }) => terrain.canStand(x, y, z))
    if (isLevel && floor.every((cell) => ground.isUsable(below(cell)))) return middle
  }
  throw new Failure('no_room', `No ground near ${spot(near)} is level enough for a pen, and nobody's.`)
}

/** @type {(task: TaskOf<'place'>, item: string, cell: Vec3) => Promise<boolean>} false if something stood in the way */
async function putUp(task, item, cell) {
  try {
    await place(task, { item, position: cell, here: false, side: 'bottom', is_for_user: false })
    task.body.belongings.notePlot(cell)
    return true
  } catch (error) {
    if (!(error instanceof Failure) || !['refused', 'no_room'].includes(error.code)) throw error
    return false
  }
}

/** @type {Skill<'pen', {site: Point}>} */
async function pen(task, { animal, food, fence, gate, near, site }) {
  const { bot, body, terrain } = task
  const builder = /** @type {TaskOf<'place'>} */ (/** @type {Task} */ (task))
  await findAnimal(task, { animal, near }, (one) => againstFree(body, one))
  const middle = site ? feetIn(site).floor() : await chooseSite(task, near)
  const report = () =>
    task.report(
      () => ({ position: middle }),
      () => ({ site: middle }),
    )
  const gaps = () => FENCES.map((step) => middle.plus(step)).filter((cell) => !terrain.atPoint(cell).fence)
  task.keep.add(food)
  for (let pass = 0; pass < TRIES && gaps().length > 0; pass++) {
    if (pass > 0) await withinTicks(task, () => false, WALK_TICKS)
    for (const cell of gaps()) await putUp(builder, fence, cell).finally(report)
  }
  if (gaps().length > 0) throw new Failure('refused', `Could not close the fence at ${spot(gaps()[0])}.`)

  const herd = () => creaturesWithin(bot, RANGE).filter((one) => one.name === animal && !againstFree(body, one))
  /** @param {Entity} one */
  const isInside = ({ position }) => isInOwnPen(body, position) && position.z < middle.z + GATE.z - 0.5
  const hasPair = () => herd().filter(isInside).length >= BREEDING_PAIR
  /** @param {Vec3} step */
  const at = (step) => () => feetIn(middle.plus(step))
  for (let tries = 0; tries < TRIES && herd().length >= BREEDING_PAIR; tries++) {
    const pair = herd().slice(0, BREEDING_PAIR)
    const isLed =
      (await lure(task, [pair[0]], food, () => pair[1].position.clone(), PEN_REACH)) &&
      (await lure(task, pair, food, at(DOORSTEP), 1))
    if (!isLed) continue
    await reach(task, at(FAR_END), 'the pen', 0.8)
    await hold(task, food)
    if (!(await withinTicks(task, hasPair, 2 * WALK_TICKS))) continue
    await hold(task, gate)
    // A gate stands across the way that the bot looks.
    await reach(task, at(DOORSTEP), 'the gate', 0.8)
    if (hasPair() && (await putUp(builder, gate, middle.plus(GATE)).finally(report)))
      return `Fenced in ${herd().filter(isInside).length} ${animal} at ${spot(middle)}.`
  }
  throw task.failure('got_away', `Could not lead two ${animal} into the pen at ${spot(middle)}.`)
}

module.exports = { skills: { pen } }
