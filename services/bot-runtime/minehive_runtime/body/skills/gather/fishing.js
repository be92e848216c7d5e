// Fishing from a bank.

const { Vec3 } = require('vec3')
const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { catchUp, withinTicks } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { SOURCES } = require('../../senses/survey/sources')
const { creaturesWithin, metadataOf } = require('../../world/creatures')
const { watchDrops } = require('../../world/items/drops')
const { countItems } = require('../../world/items/inventory')
const { EYE_HEIGHT } = require('../../world/terrain/sight')
const { SIDES, keyOf } = require('../../world/terrain/terrain')
const { repeat } = require('../use/repeating')
const { reachWorksite } = require('../use/worksites')
const { fetchDrops } = require('./fetch-drops')

const ROD = 'fishing_rod'
const [GRAVITY, DRAG] = [0.03, 0.92]
const TURNS = Array.from({ length: 16 }, (_, turn) => (turn * Math.PI) / 8)
/** How far the bot looks down, as a slope. */
const SLOPES = [0.1, 0.25, 0.45, 0.7, 1.1, 2]
const FLIGHT_TICKS = 60
/** A bite takes up to 34 s under the sky, and twice that under a roof. */
const BITE_TICKS = 1800
const CATCH_FLIGHT_MS = 1500
/** The rarest fish that is planned for is one catch in nine. */
const CASTS_PER_TRY = 20
const MOST_MISSES = 4
/** Keeps the hook away from those who stand about. */
const CLEARANCE = 1.5

/** @type {(terrain: Terrain, eye: Vec3, way: Vec3) => Vec3[] | null} a bobber's flight, if it ends in water */
function flightOf(terrain, eye, way) {
  const path = [eye.offset(0.3 * way.x, 0, 0.3 * way.z)]
  let velocity = way.scaled(0.6 / way.norm() + 0.5)
  for (let tick = 0; tick < FLIGHT_TICKS; tick++) {
    velocity = velocity.offset(0, -GRAVITY, 0)
    for (let part = 0; part < 4; part++) {
      path.push(path[path.length - 1].plus(velocity.scaled(0.25)))
      const { open, water } = terrain.atPoint(path[path.length - 1].floored())
      if (water || !open) return water ? path : null
    }
    velocity = velocity.scaled(DRAG)
  }
  return null
}

/** @type {(task: Task) => Vec3 | undefined} the point to look at, for a cast with the most water around its end */
function chooseAim({ bot, terrain }) {
  const eye = bot.entity.position.offset(0, EYE_HEIGHT, 0)
  const others = creaturesWithin(bot, 16).filter(({ type }) => String(type) !== 'water_creature')
  /** @param {Vec3} point */
  const isClear = (point) => others.every(({ position }) => position.offset(0, 1, 0).distanceTo(point) > CLEARANCE)
  const casts = TURNS.flatMap((turn) =>
    SLOPES.map((slope) => new Vec3(Math.sin(turn), -slope, Math.cos(turn))),
  ).flatMap((way) => {
    const path = flightOf(terrain, eye, way)
    if (!path?.every(isClear)) return []
    const end = path[path.length - 1]
    const around = [0.5, 1, 2].flatMap((far) => SIDES.map(([dx, dz]) => end.offset(far * dx, 0, far * dz).floor()))
    return [{ way, worth: around.filter((cell) => terrain.atPoint(cell).water).length - end.distanceTo(eye) / 4 }]
  })
  return casts.sort((a, b) => b.worth - a.worth)[0]?.way.plus(eye)
}

/** @type {(task: Task) => Promise<Entity | undefined>} the bobber, which the server announces with its angler's id */
async function cast(task) {
  const { bot } = task
  /** @type {number[]} */
  const ids = []
  /** @param {{entityId: number, type: number, objectData: number}} spawned */
  function onSpawn({ entityId, type, objectData }) {
    if (type === bot.registry.entitiesByName.fishing_bobber.id && objectData === bot.entity.id) ids.push(entityId)
  }
  bot._client.on('spawn_entity', onSpawn)
  bot.activateItem()
  await withinTicks(task, () => ids.length > 0, 1).finally(() => bot._client.off('spawn_entity', onSpawn))
  return bot.entities[ids[0]]
}

/** @param {Bot} bot Putting the rod away takes the line in, wears nothing, and pulls nobody along. */
function putRodAway(bot) {
  if (bot.heldItem?.name === ROD) bot.setQuickBarSlot(((bot.quickBarSlot ?? 0) + 1) % 9)
}

/** @type {(task: Task, aim: Vec3) => Promise<boolean>} whether something bit */
async function angle(task, aim) {
  const { bot, body, terrain } = task
  await hold(task, ROD)
  await bot.lookAt(aim, true)
  await task.tick()
  const bobber = await cast(task)
  if (!bobber) return false
  const isBiting = () => metadataOf(bot, bobber, 'biting')
  const isOver = () => !bobber.isValid || metadataOf(bot, bobber, 'hooked_entity') || isBiting()
  const isAfloat = () => [0, -0.5].some((dy) => terrain.atPoint(bobber.position.offset(0, dy, 0).floor()).water)
  if (!(await withinTicks(task, isOver, FLIGHT_TICKS)) && isAfloat()) await withinTicks(task, isOver, BITE_TICKS)
  if (!bobber.isValid || !isBiting()) return false
  const drops = watchDrops(bot, () => bobber.position, 2)
  const end = body.awareness.litter.witness.digs(bobber.position.floored())
  try {
    bot.activateItem()
    await catchUp(task)
    await task.until(() => drops.seen.length > 0 && drops.seen.every((drop) => !drop.isValid), CATCH_FLIGHT_MS)
  } finally {
    end()
    drops.close()
  }
  await fetchDrops(task, drops.seen)
  return true
}

/** @type {Skill<'fish', {enough: number}>} */
async function fish(task, job) {
  const { bot, body } = task
  const { item, near } = job
  /** @type {import('../use/worksites').Worksite} */
  const bank = {
    names: ['water'],
    isReady: SOURCES.water.isReady,
    against: (policy, block) => (policy.rules.keepsOut(block.x, block.y, block.z) ? 'is in a keep-out area' : null),
    suits: (cell, block) => cell.y > block.y,
    apart: 3,
  }
  let misses = 0
  async function once() {
    const had = countItems(bot)[item] ?? 0
    for (let casts = 0; casts < CASTS_PER_TRY && ((await body.windows.confirm(task))[item] ?? 0) <= had; casts++) {
      if (!countItems(bot)[ROD]) throw new Failure('needs_tool', `Fishing needs a ${ROD}.`)
      const water = await reachWorksite(task, bank, near)
      const aim = chooseAim(task)
      misses = aim && (await angle(task, aim)) ? 0 : misses + 1
      if (misses === 0) continue
      if (misses === MOST_MISSES)
        throw new Failure('gone', `Nothing bites at ${spot(near)}, or there is no room to cast.`)
      task.refused.add(keyOf(water))
      putRodAway(bot)
      await withinTicks(task, () => false, 1)
    }
  }
  task.keep.add(ROD)
  return repeat(task, job, { once }).finally(() => putRodAway(bot))
}

module.exports = { skills: { fish } }
