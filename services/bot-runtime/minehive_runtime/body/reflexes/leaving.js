// Getting away from something.

const { Vec3 } = require('vec3')
const { Failure } = require('../core/task')
const { spot } = require('../core/words')
const { travel } = require('../motion/travel')
const { positionOf } = require('../senses/senses')
const { LEG_BLOCKS, awayFrom, retreat } = require('../skills/fight/retreat')
const { canSee, creaturesWithin, isMonster } = require('../world/creatures')
const { isFoe } = require('../world/foes')
const { otherPlayers } = require('../world/players')

const ELBOW_ROOM = 1.5
const DETOUR_SECONDS = 60

/** @type {Skill<'flee'>} */
async function flee(task, { distance, shuns_all }) {
  const { bot, body, terrain } = task
  const { attacker } = body.awareness.wounds
  /** @param {Entity} creature */
  const isFeared = (creature) =>
    (isFoe(bot, creature) && canSee(bot, terrain, creature)) || (shuns_all && isMonster(creature))
  const chasers = creaturesWithin(bot, distance).filter((creature) => creature === attacker || isFeared(creature))
  const isHidden = await retreat(task, chasers, distance)
  return `${isHidden ? 'Took cover at' : 'Fled to'} ${spot(bot.entity.position)}.`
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

module.exports = { skills: { flee, makeRoom, moveAway } }
