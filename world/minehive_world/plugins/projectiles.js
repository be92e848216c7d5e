const { MIN_Y } = require('../game')
const { boxAt, grown, overlap } = require('../geometry')
const { stackOf } = require('../inventory/stacks')
const { Bobber } = require('../projectiles/fishing')
const { fly } = require('../projectiles/flight')

/** @typedef {import('../projectiles/projectile').Projectile} Projectile */

/** An arrow quivers for the first of these before it can be taken, and is gone after the second. */
const STUCK_TICKS = { quivering: 7, most: 1200 }
const VOID_Y = MIN_Y - 64

/** @param {Projectile} arrow */
function offer(arrow) {
  const { world, load } = arrow
  for (const player of load.takenBy ? world.players : []) {
    if (!player.isAlive || player.gameMode === 'spectator' || !overlap(grown(player.box, 1, 0.5), arrow.box)) continue
    const isTaken = load.takenBy === 'anyone' ? !player.inventory.add(stackOf('arrow', 1)) : !player.isMortal
    if (!isTaken) continue
    const fields = { collectedEntityId: arrow.id, collectorEntityId: player.id, pickupItemCount: 1 }
    world.broadcast('collect', fields, arrow.viewers)
    return world.remove(arrow)
  }
}

/** @type {(projectile: Projectile, ticks: number) => void} */
function stayStuck(projectile, ticks) {
  const { world, position } = projectile
  const isLoose = world.terrain.hasRoomFor(grown(boxAt(position, 0, 0), 0.06, 0.06))
  projectile.stuckTicks = isLoose ? null : ticks
  if (ticks >= STUCK_TICKS.most) world.remove(projectile)
  else if (ticks >= STUCK_TICKS.quivering) offer(projectile)
}

/** @type {Plugin} */
module.exports = (world) => {
  world.on('tick', () => {
    if (world.projectiles.size === 0) return
    const players = [...world.players].filter(({ gameMode }) => gameMode !== 'spectator')
    const creatures = [...players, ...world.mobs].filter(({ isAlive }) => isAlive)
    for (const projectile of world.projectiles) {
      if (projectile instanceof Bobber) projectile.tick()
      else if (!world.isTicking(projectile.position)) {
        if (projectile.type === 'small_fireball') world.remove(projectile)
      } else if (projectile.stuckTicks !== null) stayStuck(projectile, projectile.stuckTicks + 1)
      else if (projectile.position.y < VOID_Y) world.remove(projectile)
      else fly(projectile, creatures)
    }
  })
}
