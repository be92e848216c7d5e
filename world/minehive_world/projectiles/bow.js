const { lookVector } = require('../geometry')
const { OFF_HAND } = require('../inventory/inventory')
const { withCount } = require('../inventory/stacks')
const { wear } = require('../living/gear')
const { playSound } = require('../protocol/sounds')
const { ARROW_DAMAGE, launch } = require('./launching')

const FULL_SPEED = 3
const LEAST_POWER = 0.1

/** @type {(ticks: number) => number} from 0 to 1, which takes a second */
const powerAfter = (ticks) => Math.min(1, ((ticks / 20) ** 2 + ticks / 10) / 3)

/** @type {(player: Player) => number | undefined} the hands come first */
const quiverOf = ({ inventory: { slots, selected } }) =>
  [OFF_HAND, selected, ...slots.keys()].find((slot) => slots[slot]?.name === 'arrow')

/** @param {Player} player */
const hasArrows = (player) => player.gameMode === 'creative' || quiverOf(player) !== undefined

/** @type {(player: Player, slot: number, drawnTicks: number) => void} */
function releaseBow(player, slot, drawnTicks) {
  const { slots } = player.inventory
  const power = powerAfter(drawnTicks)
  if (power < LEAST_POWER || slots[slot]?.name !== 'bow' || !hasArrows(player)) return
  const isFree = player.gameMode === 'creative'
  const quiver = quiverOf(player) ?? slot
  const arrows = slots[quiver]
  if (arrows && !isFree) slots[quiver] = withCount(arrows, arrows.count - 1)
  const shot = { direction: lookVector(player.yaw, player.pitch), speed: power * FULL_SPEED, inaccuracy: 1 }
  const takenBy = isFree ? 'creative' : 'anyone'
  const arrow = launch(player, 'arrow', shot, { damage: ARROW_DAMAGE, isCritical: power === 1, takenBy })
  const { x, y, z } = player.lastStep
  arrow.velocity = arrow.velocity.offset(x, player.onGround ? 0 : y, z)
  wear(player, slot, 1)
  playSound(player, 'entity.arrow.shoot')
}

module.exports = { hasArrows, releaseBow }
