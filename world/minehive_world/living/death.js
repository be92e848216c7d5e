const { Vec3 } = require('vec3')
const { chance, roll } = require('../chance')
const { DroppedItem, dropAt } = require('../dropped-item')
const { data } = require('../game')
const { stackOf } = require('../inventory/stacks')
const { toNbt, translated } = require('../protocol/text')
const { earnByKilling } = require('./experience')

/** @typedef {import('./damage-types').DamageType} DamageType */

const DIED = 3
const GEAR_DROP_CHANCE = 0.085
/** An attacker is blamed for a death that follows within this time. */
const BLAME_TICKS = 100

/** @param {Creature} victim */
const blamed = ({ lastAttack, world }) =>
  lastAttack && world.age - lastAttack.age <= BLAME_TICKS ? lastAttack.by : undefined

/** @type {(victim: Creature, type: DamageType, attacker?: Creature) => Text} */
function deathMessage(victim, type, attacker) {
  if (type.is('is_fall') && victim.fallDistance > 5) return translated('death.fell.accident.generic', victim.name)
  const key = `death.attack.${type.message}`
  const culprit = attacker ?? blamed(victim)
  const keys = culprit && !attacker ? [`${key}.player`, key] : [key]
  const known = keys.find((other) => data.language[other]) ?? 'death.attack.generic'
  return translated(known, victim.name, culprit?.name ?? '')
}

/** @param {Player} player */
function scatterInventory({ world, inventory, eye }) {
  for (const stack of inventory.slots) {
    if (!stack) continue
    const [speed, angle] = [Math.random() * 0.5, Math.random() * 2 * Math.PI]
    const velocity = new Vec3(-Math.sin(angle) * speed, 0.2, Math.cos(angle) * speed)
    new DroppedItem(world, { stack, position: eye.offset(0, -0.3, 0), velocity, pickupDelay: 40 })
  }
  inventory.slots.fill(null)
}

/** @type {(mob: Mob, byPlayer: boolean) => Stack[]} badly worn */
const droppedGear = ({ inventory }, byPlayer) =>
  inventory.slots.flatMap((stack) => {
    if (!stack || stack.potion) return []
    if (stack.name === 'nautilus_shell') return [stack]
    if (!byPlayer || !chance(GEAR_DROP_CHANCE)) return []
    const most = data.itemsByName[stack.name].maxDurability
    return [most ? { ...stack, damage: most - Math.max(1, roll(0, roll(0, most - 4))) } : stack]
  })

/** @param {Mob} mob */
function dropLoot(mob) {
  const { world, species, position } = mob
  const stacks = species.drops.map(([name, least, most]) => {
    const cooked = mob.fireTicks > 0 && world.rules.smelting[name]?.result
    return stackOf(cooked || name, roll(least, most))
  })
  if (mob.wool) stacks.push(stackOf(mob.wool, 1))
  const byPlayer = blamed(mob)?.kind === 'player'
  stacks.push(...(species.loot?.(mob, byPlayer) ?? []), ...droppedGear(mob, byPlayer))
  for (const stack of stacks) if (stack.count > 0) dropAt(world, position, stack)
}

/** @type {(victim: Creature, type: DamageType, attacker?: Creature) => void} */
function die(victim, type, attacker) {
  const { world } = victim
  victim.diedAt = world.age
  if (victim.kind === 'player') {
    const message = deathMessage(victim, type, attacker)
    victim.send('death_combat_event', { playerId: victim.id, message: toNbt(message) })
    world.announce(message)
    victim.menu.close()
    victim.using = null
    victim.fireTicks = 0
    if (!world.gameRules.keepInventory && victim.gameMode !== 'spectator') scatterInventory(victim)
  } else if (world.gameRules.doMobLoot && (!victim.isBaby || victim.species.isMonster)) {
    dropLoot(victim)
    const killer = blamed(victim)
    if (killer?.kind === 'player') earnByKilling(killer, victim)
  }
  victim.showStatus(DIED)
}

module.exports = { die }
