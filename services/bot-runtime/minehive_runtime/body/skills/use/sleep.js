const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { takesEffect, withinTicks } = require('../../hands/effects')
const { findNearest } = require('../../world/terrain/scan')
const { feetIn } = require('../../world/terrain/sight')
const { againstUsing, clickStation, findStations, reachStation } = require('./stations')

const WAKING_MS = 500
/** A bot's own bed lies this near to the place that it has saved. */
const BEDSIDE_BLOCKS = 3
const SHORT_DETOUR_SECONDS = 8
const NEAR = [-1, 0, 1]
/** The ticks of a clear day between which a bed can be used. */
const [DUSK, DAWN] = [12_542, 23_459]

/** @type {import('./stations').Kind} */
const BED = {
  label: 'free bed',
  wants: ({ name, template }) => name.endsWith('_bed') && !template?.getProperties().occupied,
  radius: 32,
}

/** @param {Task} task */
function isByTakenBed({ bot, terrain }) {
  const around = NEAR.flatMap((x) => NEAR.flatMap((y) => NEAR.map((z) => bot.entity.position.offset(x, y, z))))
  return around.some((point) => terrain.atPoint(point).template?.getProperties().occupied)
}

/** @param {Bot} bot */
function refuseExplosiveBeds(bot) {
  if (!bot.game.dimension.endsWith('overworld')) throw new Failure('not_allowed', 'Beds explode outside the overworld.')
}

/** @type {(task: Task, place: Point) => Promise<Point[]>} the one bed at a place. Another beside it may be anyone's. */
async function bedAt(task, place) {
  /** @param {Point} block */
  const gap = (block) => Math.hypot(feetIn(block).x - place.x, block.y - place.y, feetIn(block).z - place.z)
  const wants = (/** @type {State} */ { name }) => name.endsWith('_bed')
  const accepts = (/** @type {Point} */ block) => gap(block) <= BEDSIDE_BLOCKS
  const [bed] = (await findNearest(task, { ...BED, wants, accepts, limit: 64 })).sort((a, b) => gap(a) - gap(b))
  if (bed && BED.wants(task.terrain.atPoint(bed)) && !againstUsing(task, bed)) return [bed]
  throw new Failure('none_nearby', `There is no free bed at ${spot(place)}.`)
}

/** @type {Skill<'sleep'>} */
async function sleep(task, { near, with_people }) {
  const { bot, body, terrain } = task
  refuseExplosiveBeds(bot)
  // A bed that the bot has just left still looks taken until the end of the server's tick.
  await withinTicks(task, () => !isByTakenBed(task), 1)
  const beds = await (near ? bedAt(task, near) : findStations(task, BED))
  const detourSeconds = near ? SHORT_DETOUR_SECONDS : undefined
  task.mayDig &&= !near
  for (const bed of beds) {
    /** @param {Point} cell a bed has a shorter reach than other blocks */
    const isBeside = ({ x, y, z }) =>
      Math.max(Math.abs(x - bed.x), Math.abs(z - bed.z)) <= 2 && Math.abs(y - bed.y) <= 1
    if (!(await reachStation(task, bed, isBeside, detourSeconds)) || !BED.wants(terrain.atPoint(bed))) continue
    let slept = false
    const onSleep = () => {
      slept = true
    }
    // Of a sleep that ends within its first tick, the server tells only the waking.
    bot.on('sleep', onSleep).on('wake', onSleep)
    try {
      clickStation(task, bed)
      if (await takesEffect(task, () => slept, 1)) {
        await task.until(() => !bot.isSleeping || (with_people && body.awareness.sleepers.haveRisen), Infinity)
        await task.sleep(WAKING_MS)
        return `Slept in the bed at ${spot(bed)} and woke up.`
      }
    } finally {
      bot.off('sleep', onSleep).off('wake', onSleep)
      // The bot may lie in bed without having heard of it yet.
      // mineflayer's own wake sends a number that means something else from 1.21.6 on.
      if (bot.isSleeping || !slept)
        bot._client.write('entity_action', { entityId: bot.entity.id, actionId: 'stop_sleeping', jumpBoost: 0 })
    }
    const { timeOfDay } = bot.time
    if (timeOfDay < DUSK || timeOfDay > DAWN)
      throw task.failure('not_night', 'Beds work only at night or in a thunderstorm.')
    throw new Failure('refused', `The server did not let the bot sleep at ${spot(bed)}. Are monsters near?`)
  }
  throw new Failure('no_path', `There is no way to the bed at ${spot(beds[0])}.`)
}

module.exports = { refuseExplosiveBeds, skills: { sleep } }
