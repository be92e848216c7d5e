const { hurt } = require('./damage')

const EXHAUSTION_PER_POINT = 4
const EXHAUSTION_PER_HEAL = 6
/** Starving stops at this health. */
const STARVES_TO = { peaceful: 10, easy: 10, normal: 1, hard: 0 }

/** @param {Player} player */
function tickHunger(player) {
  const { difficulty, gameRules, age } = player.world
  if (player.exhaustion > EXHAUSTION_PER_POINT) {
    player.exhaustion -= EXHAUSTION_PER_POINT
    if (player.saturation > 0) player.saturation = Math.max(0, player.saturation - 1)
    else if (difficulty !== 'peaceful') player.food = Math.max(0, player.food - 1)
  }
  if (difficulty === 'peaceful' && gameRules.naturalRegeneration) {
    if (age % 20 === 0) player.heal(1)
    if (age % 10 === 0) player.feed(1, 0.5)
  }

  const heals = gameRules.naturalRegeneration && player.health < player.maxHealth && player.food >= 18
  const isQuick = heals && player.food === 20 && player.saturation > 0
  player.foodTimer = heals || player.food === 0 ? player.foodTimer + 1 : 0
  if (player.foodTimer < (isQuick ? 10 : 80)) return
  player.foodTimer = 0
  if (heals) {
    const spent = isQuick ? Math.min(player.saturation, EXHAUSTION_PER_HEAL) : EXHAUSTION_PER_HEAL
    player.heal(spent / EXHAUSTION_PER_HEAL)
    player.exhaust(spent)
  } else if (player.health > STARVES_TO[difficulty]) {
    hurt(player, 1, 'starve')
  }
}

/**
 * @param {Player} player
 * @param {Vec3} step
 * @param {boolean} jumped
 */
function exhaustByMove(player, step, jumped) {
  if (jumped) player.exhaust(player.sprinting ? 0.2 : 0.05)
  if (player.fluid === 'water') player.exhaust(0.01 * step.norm())
  else if (player.onGround && player.sprinting) player.exhaust(0.1 * Math.hypot(step.x, step.z))
}

module.exports = { tickHunger, exhaustByMove }
