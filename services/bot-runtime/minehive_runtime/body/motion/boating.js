// Putting a boat on the water, rowing it, getting out and taking it back.

const { Vec3 } = require('vec3')
const { vehicleOf } = require('../client/mends/riding')
const { catchUp, takesEffect } = require('../hands/effects')
const { hold, spareTool } = require('../hands/holding')
const { isSubmerged } = require('../world/breath')
const { watchDrops } = require('../world/items/drops')
const { feetIn } = require('../world/terrain/sight')
const { steer } = require('./steering')

/** Above the floor of a cell of water: its surface, and the keel of a boat that floats in it. */
const [SURFACE, KEEL] = [8 / 9, 0.52]
/** Vanilla's boat, in each tick. It comes to 8 blocks a second. */
const [THRUST, DRAG] = [0.04, 0.9]
const ANSWER_MS = 1000
/** A bare hand strikes with its full force this often, and breaks a boat with about eight blows. */
const BLOW_TICKS = 5
const MOST_TICKS = 160
const ARMS_LENGTH = 2.5
/** A boat that was left behind is fetched from no further off. */
const NEARBY = 6

/** @type {(task: Task, condition: () => unknown) => Promise<boolean>} whether the server's answer makes it true */
async function isAnswered(task, condition) {
  if (!(await task.until(condition, ANSWER_MS))) await catchUp(task)
  return Boolean(condition())
}

/**
 * mineflayer's placeEntity clicks a block, and waits for an entity of a name that boats have not had since 1.21.2.
 * @param {Task} task
 * @param {string} item
 * @param {Point} cell of water
 * @returns {Promise<Entity | undefined>} the boat, once the bot sits in it
 */
async function embark(task, item, cell) {
  const { bot, terrain } = task
  const memory = task.body.memory
  const point = feetIn(cell).offset(0, SURFACE, 0)
  await hold(task, item)
  await task.until(() => !isSubmerged(bot, terrain), ANSWER_MS)
  bot.lookAt(point, true)
  await task.tick()
  /** @type {Entity | undefined} */
  let boat
  /** @param {Entity} entity */
  const onSpawn = (entity) => {
    if (/(boat|raft)$/.test(entity.name ?? '') && entity.position.xzDistanceTo(point) < 1.5) boat = memory.boat = entity
  }
  bot.on('entitySpawn', onSpawn)
  bot.lookAt(point, true)
  bot.activateItem()
  await takesEffect(task, () => boat, 1).finally(() => bot.off('entitySpawn', onSpawn))
  if (!boat) return undefined
  bot.mount(boat)
  return (await isAnswered(task, () => vehicleOf(bot) === boat)) ? boat : undefined
}

/**
 * Whoever steers a boat moves it, and tells the server where it is.
 * @param {Task} task
 * @param {Entity} boat
 * @param {Point} first the cell to head for
 * @param {() => Point | undefined} onward the next one, asked for at each
 * @returns {Promise<boolean>} false if the server set the boat back, or put the bot out
 */
async function row(task, boat, first, onward) {
  const { bot } = task
  let [place, target, speed, isSetBack] = [boat.position.clone(), feetIn(first).offset(0, KEEL, 0), 0, false]
  /** @param {Point} to */
  const onSetBack = ({ x, y, z }) => {
    boat.position.set(x, y, z)
    isSetBack = true
  }
  /** @param {boolean} isRowing */
  const paddle = (isRowing) => bot._client.write('steer_boat', { leftPaddle: isRowing, rightPaddle: isRowing })
  bot._client.on('vehicle_move', onSetBack)
  paddle(true)
  try {
    return await task.eachTick(() => {
      if (isSetBack || vehicleOf(bot) !== boat) return false
      if (place.equals(target)) {
        const next = onward()
        if (!next) return true
        target = feetIn(next).offset(0, KEEL, 0)
      }
      speed = speed * DRAG + THRUST
      const way = new Vec3(target.x - place.x, 0, target.z - place.z)
      place = way.norm() <= speed ? target : new Vec3(place.x, target.y, place.z).add(way.unit().scale(speed))
      boat.position.update(place)
      bot.look(Math.atan2(-way.x, -way.z), 0, true)
      const yaw = (Math.atan2(-way.x, way.z) * 180) / Math.PI
      bot._client.write('vehicle_move', { ...place, yaw, pitch: 0, onGround: false })
    })
  } finally {
    bot._client.off('vehicle_move', onSetBack)
    paddle(false)
  }
}

/**
 * A rider gets out by sneaking, where mineflayer's dismount jumps. It does so even if the trip has been called off.
 * @param {Task} task
 */
async function disembark(task) {
  const { bot } = task
  const errand = task.sibling()
  // Whatever runs next lets go of all keys.
  const sneak = () => bot.setControlState('sneak', true)
  if (!vehicleOf(bot)) return
  sneak()
  bot.on('physicsTick', sneak)
  try {
    await isAnswered(errand, () => !vehicleOf(bot))
  } finally {
    bot.off('physicsTick', sneak)
    bot.setControlState('sneak', false)
  }
}

/**
 * Breaks the boat that the bot put down and picks it up, unless it is far away or somebody sits in it.
 * @param {Task} task
 */
async function takeBoatBack(task) {
  const { bot } = task
  const memory = task.body.memory
  const { boat } = memory
  if (!boat) return
  await disembark(task)
  const drops = watchDrops(bot, () => boat.position, 1.5)
  // A sword would sweep whoever is near.
  spareTool(bot)
  let ticks = 0
  try {
    await task.eachTick(() => {
      const thing = boat.isValid ? boat : drops.seen[0]
      if (++ticks > MOST_TICKS || boat.passengers.length > 0 || thing?.isValid === false) return true
      if (!thing) return undefined
      const distance = thing.position.distanceTo(bot.entity.position)
      if (distance > NEARBY) return true
      if (distance > 1) steer(bot, thing.position.offset(-0.5, 0, -0.5), true)
      else bot.setControlState('forward', false)
      if (thing !== boat || distance > ARMS_LENGTH || ticks % BLOW_TICKS !== 0) return undefined
      bot.lookAt(boat.position, true)
      bot.attack(boat)
    })
  } finally {
    drops.close()
  }
  memory.boat = null
}

module.exports = { disembark, embark, row, takeBoatBack }
