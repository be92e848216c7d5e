// A client learns how fast it walks from an attribute, and not from its effects.

const [BASE_SPEED, TIMES_TOTAL] = [Math.fround(0.1), 2]

/** @param {Player} player */
function modifiersOf(player) {
  const shares = {
    'effect.speed': Math.fround(0.2) * player.levelOf('speed'),
    'effect.slowness': Math.fround(-0.15) * player.levelOf('slowness'),
    sprinting: player.sprinting ? Math.fround(0.3) : 0,
  }
  return Object.entries(shares)
    .filter(([, amount]) => amount !== 0)
    .map(([id, amount]) => ({ uuid: `minecraft:${id}`, amount, operation: TIMES_TOTAL }))
}

/** @type {WeakMap<Player, string>} */
const told = new WeakMap()

/** @param {Player} player */
function tellWalkingSpeed(player) {
  const modifiers = modifiersOf(player)
  const state = JSON.stringify(modifiers)
  if (state === (told.get(player) ?? '[]')) return
  told.set(player, state)
  const properties = [{ key: 'generic.movement_speed', value: BASE_SPEED, modifiers }]
  player.send('entity_update_attributes', { entityId: player.id, properties })
}

module.exports = { tellWalkingSpeed }
