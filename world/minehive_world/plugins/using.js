// Right clicks that aim at no block: eating, buckets, boats, raising a shield, drawing a bow and putting on armour.

const { emptyBucket, fillBucket } = require('../blocks/buckets')
const { isBoat } = require('../boats/boat')
const { putBoat } = require('../boats/riding')
const { OFF_HAND } = require('../inventory/inventory')
const { eat, mayEat, ticksToEat } = require('../living/eating')
const { armourSlotOf } = require('../living/gear')
const { hasArrows, releaseBow } = require('../projectiles/bow')
const { clickAir } = require('../uses')

/** A status of the digging packet. */
const RELEASE = 5

/** @type {(player: Player, name: string) => boolean} whether holding the button down does anything */
function mayKeepUsing(player, name) {
  if (name === 'shield') return player.world.age >= player.shieldReadyAt
  return name === 'bow' ? hasArrows(player) : mayEat(player, name)
}

/** @param {Player} player */
function release(player) {
  // The hand may have changed since the last tick.
  if (player.using?.name === 'bow') keepUsing(player)
  const { using, world } = player
  player.using = null
  if (using?.name !== 'bow') return
  releaseBow(player, using.slot, world.age - using.since)
  world.emit('flush')
}

/** @type {(player: Player, slot: number) => void} */
function use(player, slot) {
  const { slots } = player.inventory
  const stack = slots[slot]
  if (!stack || !player.isAlive || player.gameMode === 'spectator' || clickAir(player, slot)) return
  const wornIn = armourSlotOf(stack.name)
  if (wornIn !== null) [slots[slot], slots[wornIn]] = [slots[wornIn], stack]
  else if (isBoat(stack.name)) putBoat(player, slot)
  else if (stack.name === 'bucket') fillBucket(player, slot)
  else if (/^(water|lava)_bucket$/.test(stack.name)) emptyBucket(player, slot, stack.name.replace('_bucket', ''))
  else if (mayKeepUsing(player, stack.name)) player.using ??= { slot, name: stack.name, since: player.world.age }
}

/** @param {Player} player */
function keepUsing(player) {
  if (!player.using) return
  const { slot, name, since } = player.using
  const { slots, selected } = player.inventory
  if (slots[slot]?.name !== name || (slot !== OFF_HAND && slot !== selected)) {
    player.using = null
  } else if (name !== 'shield' && name !== 'bow' && player.world.age - since >= ticksToEat(name)) {
    player.using = null
    eat(player, slot)
  }
}

/** @type {Plugin} */
module.exports = (world) => {
  world.on('join', (player) => {
    player.on('use_item', ({ hand, rotation }) => {
      if (!player.hasLoaded) return
      if (Number.isFinite(rotation.x + rotation.y)) player.turn(rotation.x, rotation.y)
      use(player, player.slotOf(hand))
      world.emit('flush')
    })
    player.on('block_dig', ({ status }) => {
      if (status === RELEASE) release(player)
    })
  })
  world.on('tick', () => world.players.forEach(keepUsing))
}
