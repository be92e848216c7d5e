const { board } = require('../boats/riding')
const { translated } = require('../protocol/text')
const { distanceToBox, grown, lookVector, overlap } = require('../geometry')
const { hurt, knockBack } = require('../living/damage')
const { weaponOf, wear } = require('../living/gear')
const { clickMob } = require('../uses')

const [INTERACT, ATTACK] = [0, 1]
/** Clients reach 3 blocks, and the server tolerates 3 more. */
const REACH = 6
const CRITICAL_HIT = 4
/** Blocks per tick, above which a sword does not sweep. */
const SWEEPING_SPEED = 0.25

/** @type {(player: Player, target: Creature) => void} */
function sweep(player, target) {
  const { world } = player
  const arc = grown(target.box, 1, 0.25)
  for (const other of [...world.players, ...world.mobs]) {
    const isCaught = other.position.distanceTo(player.position) < 3 && overlap(arc, other.box)
    if (isCaught && other !== player && other !== target) hurt(other, 1, 'player_attack', player)
  }
}

/** @type {(player: Player, target: Creature | import('../boats/boat').Boat, restedTicks: number) => void} */
function attack(player, target, restedTicks) {
  const { inventory, sprinting, onGround, lastStep } = player
  const weapon = weaponOf(inventory.held)
  const charge = Math.min(1, ((restedTicks + 0.5) * weapon.speed) / 20)
  const isFull = charge > 0.9
  const isCritical = isFull && target.kind !== 'boat' && player.fallDistance > 0 && !onGround && !sprinting
  const strength = weapon.damage + 3 * player.levelOf('strength') - 4 * player.levelOf('weakness')
  const damage = strength * (0.2 + 0.8 * charge ** 2) * (isCritical ? 1.5 : 1)
  if (target.kind === 'boat') return player.isMortal ? target.hit(Math.max(0, damage)) : player.world.remove(target)
  if (damage <= 0 || !hurt(target, damage, 'player_attack', player)) return

  if (isCritical) player.world.broadcast('animation', { entityId: target.id, animation: CRITICAL_HIT }, player.audience)
  if (isFull && sprinting) {
    knockBack(target, 0.5, lookVector(player.yaw, 0))
    player.sprinting = false
  } else if (
    isFull &&
    onGround &&
    Math.hypot(lastStep.x, lastStep.z) < SWEEPING_SPEED &&
    inventory.held?.name.endsWith('_sword')
  ) {
    sweep(player, target)
  }
  wear(player, inventory.selected, weapon.wear)
  player.exhaust(0.1)
}

/** @type {Plugin} */
module.exports = (world) => {
  /** @type {Map<Player, {item: string | undefined, since: number}>} what each has held ready, and for how long */
  const arms = new Map()
  const rest = (/** @type {Player} */ player) =>
    arms.set(player, { item: player.inventory.held?.name, since: world.age })

  /** @param {Player} player */
  function restedTicks(player) {
    const arm = arms.get(player)
    return arm && arm.item === player.inventory.held?.name ? world.age - arm.since : 0
  }

  world.on('join', (player) => {
    rest(player)
    player.on('arm_animation', () => rest(player))
    player.on('use_entity', ({ target: id, mouse, hand }) => {
      const target = world.entities.find((entity) => entity.id === id)
      if (!target || !player.isAlive || player.gameMode === 'spectator') return
      if (distanceToBox(player.eye, target.box) >= REACH) return
      if (mouse === INTERACT && target.kind === 'mob') clickMob(player, target, player.slotOf(hand))
      if (mouse === INTERACT && target.kind === 'boat') board(player, target)
      if (mouse !== ATTACK || target.kind === 'falling_block' || target.type === 'potion') return
      if (target.kind === 'item' || target.kind === 'projectile' || target === player)
        return player.kick(translated('multiplayer.disconnect.invalid_entity_attacked'))
      attack(player, target, restedTicks(player))
      rest(player)
    })
  })
  world.on('leave', (player) => arms.delete(player))
  world.on('tick', () => {
    for (const [player, { item }] of arms) if (item !== player.inventory.held?.name) rest(player)
  })
}
