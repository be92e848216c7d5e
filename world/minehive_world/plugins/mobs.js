const { chance } = require('../chance')
const { CORPSE_TICKS } = require('../game')
const { tickEffects } = require('../living/effects')
const { tickHazards } = require('../living/hazards')
const { graze, shy, swim } = require('../mobs/animals')
const { creeper, zombie } = require('../mobs/monsters')
const { jostle, moveMob } = require('../mobs/walking')

/** @type {Record<string, (mob: Mob) => void>} Any other mob stands still. */
const MINDS = {
  cow: graze,
  pig: graze,
  sheep: graze,
  chicken: graze,
  mooshroom: graze,
  llama: graze,
  rabbit: shy,
  squid: swim,
  zombie,
  creeper,
}

/** @type {(mob: Mob, distance: number) => boolean} given the distance to the nearest player */
function despawns({ species, traits, world, lonelyTicks }, distance) {
  if (!species.isMonster) return false
  if (world.difficulty === 'peaceful') return true
  if (traits.persistent || distance === Infinity) return false
  return distance > 128 || (lonelyTicks > 600 && chance(1 / 800))
}

/** @type {Plugin} */
module.exports = (world) => {
  world.on('tick', () => {
    const players = [...world.players].filter(({ gameMode }) => gameMode !== 'spectator')
    /** @type {Mob[]} */
    const awake = []
    for (const mob of world.mobs) {
      const distance = players.reduce(
        (least, { position }) => Math.min(least, position.distanceTo(mob.position)),
        Infinity,
      )
      mob.lonelyTicks = distance > 32 ? mob.lonelyTicks + 1 : 0
      if (mob.diedAt === null ? despawns(mob, distance) : world.age - mob.diedAt >= CORPSE_TICKS) world.remove(mob)
      else if (world.isTicking(mob.position)) awake.push(mob)
    }
    const crowd = [...awake, ...players].filter(({ isAlive }) => isAlive)
    for (const mob of awake) {
      if (mob.isAlive) {
        tickEffects(mob)
        tickHazards(mob)
      }
      if (mob.traits.noAi) continue
      if (mob.isAlive) MINDS[mob.type]?.(mob)
      jostle(mob, crowd)
      moveMob(mob)
    }
  })
}
