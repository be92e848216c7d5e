// Getting away from something.

const { Vec3 } = require('vec3')
const { Failure } = require('../core/task')
const { spot } = require('../core/words')
const { nearest } = require('../motion/goals')
const { travel } = require('../motion/travel')
const { positionOf } = require('../senses/senses')
const { creaturesWithin, isAlive, isMonster } = require('../world/creatures')
const { otherPlayers } = require('../world/players')
const { feetIn } = require('../world/terrain/sight')

/** A search with no direction is wide, so long ways are gone in legs. */
const LEG_BLOCKS = 12
const ELBOW_ROOM = 1.5
const HURRIED_DETOUR_SECONDS = 3
const DETOUR_SECONDS = 60

/** @type {(point: Vec3, others: Vec3[]) => number} */
const gap = (point, others) => Math.min(...others.map((other) => other.distanceTo(point)))

/**
 * Any dry cell at least this far from all the points.
 * @param {Task} task
 * @param {Vec3[]} points
 * @param {number} distance
 */
function awayFrom({ terrain }, points, distance) {
  return nearest(
    (cell) => gap(feetIn(cell), points) >= distance && terrain.canStand(cell.x, cell.y, cell.z),
    (cell) => distance - gap(feetIn(cell), points),
  )
}

/** @type {Skill<'flee'>} */
async function flee(task, { distance }) {
  const { bot, body } = task
  const { attacker } = body.awareness.wounds
  const chasers = creaturesWithin(bot, distance).filter((creature) => creature === attacker || isMonster(creature))
  const places = () => chasers.filter((chaser) => isAlive(bot, chaser)).map(({ position }) => position.clone())
  const lead = () => gap(bot.entity.position, places())
  while (lead() < distance) {
    const monsters = creaturesWithin(bot, 2 * distance).filter(isMonster)
    const threats = [...places(), ...monsters.map(({ position }) => position.clone())]
    const least = gap(bot.entity.position, threats)
    // A monster that the bot runs towards ends the leg.
    const shouldStop = () =>
      gap(
        bot.entity.position,
        monsters.map(({ position }) => position),
      ) < Math.min(least - 1, 4)
    let trip = 'no_path'
    for (const gain of [LEG_BLOCKS, LEG_BLOCKS / 4]) {
      if (trip !== 'no_path') break
      trip = await travel(task, awayFrom(task, threats, least + gain), {
        detourSeconds: HURRIED_DETOUR_SECONDS,
        shouldStop,
      })
    }
    if (trip === 'no_path' || trip === 'stuck')
      throw new Failure('no_path', `Cornered at ${spot(bot.entity.position)}.`)
    if (trip === 'stopped') await task.tick()
  }
  return `Fled to ${spot(bot.entity.position)}.`
}

/** @type {Skill<'moveAway'>} */
async function moveAway(task, { distance, origin: from }) {
  const { bot } = task
  const origin = from ? new Vec3(from.x, from.y, from.z) : bot.entity.position.clone()
  const gone = () => bot.entity.position.distanceTo(origin)
  task.report(
    () => ({ position: positionOf(bot) }),
    () => ({ origin }),
  )
  while (gone() < distance) {
    const goal = awayFrom(task, [origin], Math.min(distance, gone() + LEG_BLOCKS) + 0.3)
    if ((await travel(task, goal, { detourSeconds: DETOUR_SECONDS })) !== 'arrived') {
      throw new Failure('no_path', `Found no way on after ${Math.floor(gone())} blocks.`)
    }
  }
  return `Moved ${Math.floor(gone())} blocks away, to ${spot(bot.entity.position)}.`
}

/** @type {Skill<'makeRoom'>} */
async function makeRoom(task) {
  const { bot } = task
  task.mayDig = false
  // Two bots in one spot must not pick the same way.
  const shove = bot.entity.position.offset(Math.random() - 0.5, 0, Math.random() - 0.5)
  const goal = awayFrom(task, [shove, ...otherPlayers(bot)], ELBOW_ROOM)
  if ((await travel(task, goal, { detourSeconds: 1 })) !== 'arrived') throw new Failure('no_room', 'There is no room.')
  return 'Stepped aside.'
}

module.exports = { awayFrom, skills: { flee, makeRoom, moveAway } }
