const { chance } = require('../chance')
const { CORPSE_TICKS } = require('../game')
const { tickEffects } = require('../living/effects')
const { tickHazards } = require('../living/hazards')
const { Crowd } = require('../mobs/crowd')
const { catchSun, isInSun } = require('../mobs/daylight')
const { jostle, moveMob } = require('../mobs/walking')

/** @type {(mob: Mob) => number} A monster in the sun is forgotten three times as fast. */
const lonelinessOf = (mob) => (mob.mayDespawn && mob.world.isTicking(mob.position) && isInSun(mob) ? 3 : 1)

/** @type {(mob: Mob, distance: number) => boolean} given the distance to the nearest player */
function despawns({ species, mayDespawn, world, lonelyTicks }, distance) {
  if (!species.isMonster) return false
  if (world.difficulty === 'peaceful') return true
  if (!mayDespawn || distance === Infinity) return false
  return distance > 128 || (lonelyTicks > 600 && chance(1 / 800))
}

/** @type {Plugin} */
module.exports = (world) => {
  world.on('hurt', (victim) => {
    if (victim.kind === 'mob') victim.lonelyTicks = 0
  })
  world.on('tick', () => {
    const players = [...world.players].filter(({ gameMode }) => gameMode !== 'spectator')
    /** @type {Mob[]} */
    const awake = []
    for (const mob of world.mobs) {
      const distance = players.reduce(
        (least, { position }) => Math.min(least, position.distanceTo(mob.position)),
        Infinity,
      )
      mob.lonelyTicks = distance > 32 ? mob.lonelyTicks + lonelinessOf(mob) : 0
      if (mob.diedAt === null ? despawns(mob, distance) : world.age - mob.diedAt >= CORPSE_TICKS) {
        world.remove(mob)
        if (!mob.isAlive) mob.mind.perish?.()
      } else if (world.isTicking(mob.position)) awake.push(mob)
    }
    const crowd = new Crowd([...awake, ...players].filter(({ isAlive }) => isAlive))
    for (const mob of awake) {
      if (mob.isAlive) {
        tickEffects(mob)
        tickHazards(mob)
        if (mob.species.burnsByDay) catchSun(mob)
      }
      if (mob.traits.noAi) continue
      if (mob.isAlive) mob.mind.think()
      jostle(mob, crowd.near(mob.position))
      if (mob.isAlive && mob.mind.move) mob.mind.move()
      else moveMob(mob)
    }
  })
}
