// What a villager does while nobody trades with it: it takes a job, rises in rank and restocks.

const { JOB_SITES, PROFESSIONS, careerOf, deservesPromotion, promote, restock } = require('./career')

const SEARCH = { blocks: 48, heights: 8, restTicks: 6000 }
const PROMOTION_TICKS = 40
const WORK = { from: 2000, to: 9000, restocks: 2, ticksApart: 2400 }
const DAY_TICKS = 24_000
const PLAINS = 2
const EMPLOYERS = new Map(Object.entries(JOB_SITES).map(([profession, block]) => [block, profession]))

/** @type {WeakMap<Mob, import('../inventory/menu').Menu>} */
const counters = new WeakMap()

/** @param {Mob} villager */
function hasCustomer(villager) {
  const menu = counters.get(villager)
  return Boolean(menu && menu.player.menu === menu)
}

/** @type {(villager: Mob, ring: number) => void} looks at the columns that are so far away */
function seekJob(villager, ring) {
  const { world, position } = villager
  /** @param {Vec3} cell */
  const isTaken = (cell) => [...world.mobs].some(({ traits }) => String(traits.career?.site) === String(cell.toArray()))
  for (let dx = -ring; dx <= ring; dx++) {
    for (let dz = -ring; dz <= ring; dz += Math.abs(dx) === ring ? 1 : 2 * ring) {
      const column = position.offset(dx, 0, dz).floor()
      if (Math.hypot(dx, dz) > SEARCH.blocks || !world.isTicking(column)) continue
      for (let dy = -SEARCH.heights; dy <= SEARCH.heights; dy++) {
        const cell = column.offset(0, dy, 0)
        const profession = EMPLOYERS.get(world.terrain.blockAt(cell).name.replace(/^\w+_cauldron$/, 'cauldron'))
        if (profession && !isTaken(cell))
          return void Object.assign(careerOf(villager), { profession, site: cell.toArray() })
      }
    }
  }
}

/** @type {(villager: Mob) => import('../mobs/species').Mind} */
function villagerMind(villager) {
  const { world, traits } = villager
  const career = careerOf(villager)
  let [lived, idleTicks, day, restocks, restockedAt] = [0, 0, 0, 0, -Infinity]
  function work() {
    const { time } = world.overworld.sky
    if (Math.floor(time / DAY_TICKS) !== day) [day, restocks] = [Math.floor(time / DAY_TICKS), 0]
    const isAtWork = time % DAY_TICKS >= WORK.from && time % DAY_TICKS < WORK.to
    const isDue = restocks === 0 || (restocks < WORK.restocks && world.age > restockedAt + WORK.ticksApart)
    // It looks at its stock about twice a minute.
    if (!isAtWork || !isDue || idleTicks % 600 !== 0 || !career.offers?.some(({ uses }) => uses > 0)) return
    restock(career)
    ;[restocks, restockedAt] = [restocks + 1, world.age]
  }
  return {
    think() {
      traits.age -= Math.sign(traits.age)
      const ring = lived++ % SEARCH.restTicks
      idleTicks = hasCustomer(villager) ? 0 : idleTicks + 1
      if (idleTicks === 0 || villager.isBaby) return
      if (career.profession === 'none' && !career.offers && ring <= SEARCH.blocks) seekJob(villager, ring)
      if (idleTicks === PROMOTION_TICKS && deservesPromotion(career)) promote(career)
      work()
    },
    looks: () => ({ villager_data: `${PLAINS} ${PROFESSIONS.indexOf(career.profession)} ${career.level}` }),
  }
}

module.exports = { counters, hasCustomer, villagerMind }
