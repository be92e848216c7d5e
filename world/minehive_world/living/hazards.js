// What the surroundings do to players and mobs.

const { MIN_Y } = require('../game')
const { hurt } = require('./damage')
const { wornArmour } = require('./gear')
const { FULL_AIR } = require('./living')

const SAFE_FALL = 3
const THORNS = 'sweet_berry_bush'
/** The ticks in powder snow after which the cold hurts. */
const FROZEN = 140
const VOID_Y = MIN_Y - 64
const CLIMBABLE = /^(ladder|vine|scaffolding|(cave|twisting|weeping)_vines.*)$/
const CATCHES = /^(cobweb|powder_snow|sweet_berry_bush)$/
/** @type {Record<string, number>} the share of a fall's damage that remains */
const SOFT_GROUND = { hay_block: 0.2, honey_block: 0.2, slime_block: 0 }

/**
 * The names of the blocks that a creature is in. A fluid counts only up to its surface.
 * @param {Creature} creature
 */
function touching({ box, world: { terrain } }) {
  const names = new Set()
  for (let y = Math.floor(box[1] + 0.001); y < box[4] - 0.001; y++) {
    for (let z = Math.floor(box[2] + 0.001); z < box[5] - 0.001; z++) {
      for (let x = Math.floor(box[0] + 0.001); x < box[3] - 0.001; x++) {
        const { fluid, name, isAir, properties } = terrain.block(x, y, z)
        if (name === THORNS && properties.age === '0') continue
        if (!isAir && (!fluid || terrain.fluidSurface(x, y, z) >= box[1])) names.add(fluid ?? name)
      }
    }
  }
  return names
}

/** @type {(creature: Creature) => boolean} An open trapdoor carries on the ladder under it. */
function isOnClimbable({ position, world: { terrain } }) {
  const { name, properties } = terrain.blockAt(position)
  if (!name.endsWith('_trapdoor') || properties.open !== 'true') return CLIMBABLE.test(name)
  const below = terrain.blockAt(position.offset(0, -1, 0))
  return below.name === 'ladder' && below.properties.facing === properties.facing
}

/**
 * Counts a move towards a fall, and deals the damage on landing.
 * @param {Creature} creature
 * @param {number} rise
 */
function trackFall(creature, rise) {
  const { world, position } = creature
  if (rise > 0 || (rise === 0 && creature.fallDistance === 0)) {
    creature.fallDistance = 0
  } else if (
    touching(creature).has('water') ||
    isOnClimbable(creature) ||
    CATCHES.test(world.terrain.blockAt(position).name)
  ) {
    creature.fallDistance = 0
  } else if (!creature.onGround) {
    creature.fallDistance -= rise
  } else {
    const ground = world.terrain.blockAt(position.offset(0, -0.2, 0)).name
    const distance = creature.fallDistance * (ground.endsWith('_bed') ? 0.5 : 1)
    const damage = Math.ceil((distance - SAFE_FALL - creature.levelOf('jump_boost')) * (SOFT_GROUND[ground] ?? 1))
    const isImmune =
      creature.levelOf('slow_falling') || (creature.kind === 'mob' && creature.species.is('fall_damage_immune'))
    if (damage > 0 && !isImmune) hurt(creature, damage, 'fall')
    world.emit('land', creature)
    creature.fallDistance = 0
  }
}

/** @type {(creature: Creature, blocks: Set<string>) => void} */
function burn(creature, blocks) {
  const { sky, terrain } = creature.world
  const isInFire = blocks.has('fire') || blocks.has('soul_fire')
  const isWet = blocks.has('water') || (creature.fireTicks > 0 && sky.isRaining && terrain.isUnderOpenSky(creature.eye))
  if (creature.fireTicks > 0 && !isWet) {
    if (creature.fireTicks % 20 === 0 && !blocks.has('lava')) hurt(creature, 1, 'on_fire')
    creature.fireTicks--
  }
  if (blocks.has('lava')) {
    creature.ignite(300)
    creature.fallDistance /= 2
    hurt(creature, 4, 'lava')
  } else if (isInFire) {
    if (++creature.fireTicks === 0) creature.ignite(160)
    hurt(creature, blocks.has('soul_fire') ? 2 : 1, 'in_fire')
  } else if (blocks.has('campfire') || blocks.has('soul_campfire')) {
    const { name, properties } = terrain.blockAt(creature.position)
    if (name.endsWith('campfire') && properties.lit === 'true') hurt(creature, name === 'campfire' ? 1 : 2, 'in_fire')
  }
  const isPlayer = creature.kind === 'player'
  if (isWet || (creature.fireTicks <= 0 && !isInFire) || (isPlayer && !(creature.isMortal && creature.isAlive))) {
    creature.fireTicks = isPlayer ? -20 : -1
  }
}

/** @param {Creature} creature */
function lacksAir(creature) {
  if (creature.kind === 'mob' && creature.species.hasGills) return creature.fluid !== 'water'
  if (creature.kind === 'mob' ? creature.species.is('can_breathe_under_water') : !creature.isMortal) return false
  return !creature.levelOf('water_breathing') && creature.world.terrain.isUnderWater(creature.eye)
}

/** @param {Creature} creature */
function breathe(creature) {
  if (!lacksAir(creature)) {
    creature.air = Math.min(FULL_AIR, creature.air + 4)
  } else if (--creature.air <= -20) {
    creature.air = 0
    hurt(creature, 2, 'drown')
  }
}

/** @type {(creature: Creature, blocks: Set<string>) => void} Any piece of leather keeps the cold out. */
function freeze(creature, blocks) {
  const isInSnow = blocks.has('powder_snow')
  if (isInSnow && creature.fireTicks > 0) creature.fireTicks = 0
  const freezes =
    isInSnow &&
    !(creature.kind === 'mob' && creature.species.is('freeze_immune_entity_types')) &&
    !wornArmour(creature.inventory).some(({ slot }) => creature.inventory.slots[slot]?.name.startsWith('leather_'))
  creature.frozenTicks = Math.max(0, Math.min(FROZEN, creature.frozenTicks + (freezes ? 1 : -2)))
  if (creature.frozenTicks === FROZEN && creature.world.age % 40 === 0) hurt(creature, 1, 'freeze')
}

/** @type {(creature: Creature, blocks: Set<string>) => void} A bush that is past its first stage pricks whoever moves. */
function prick(creature, blocks) {
  const { position, lastPosition } = creature
  creature.lastPosition = position.clone()
  if (!blocks.has(THORNS) || !lastPosition) return
  const step = Math.max(Math.abs(position.x - lastPosition.x), Math.abs(position.z - lastPosition.z))
  if (step >= 0.003) hurt(creature, 1, 'sweet_berry_bush')
}

/** @param {Creature} creature */
function tickHazards(creature) {
  const { terrain } = creature.world
  const blocks = touching(creature)
  if (creature.kind === 'player' && creature.boat?.sunkTicks === 0) blocks.delete('water')
  creature.fluid = blocks.has('water') ? 'water' : blocks.has('lava') ? 'lava' : null
  burn(creature, blocks)
  breathe(creature)
  freeze(creature, blocks)
  prick(creature, blocks)
  const atEye = terrain.blockAt(creature.eye)
  if (atEye.opaque && atEye.fullCube) hurt(creature, 1, 'in_wall')
  if (blocks.has('cactus')) hurt(creature, 1, 'cactus')
  const treads = creature.onGround && !(creature.kind === 'player' && creature.sneaking)
  if (treads && terrain.blockAt(creature.position.offset(0, -0.2, 0)).name === 'magma_block')
    hurt(creature, 1, 'hot_floor')
  if (creature.position.y < VOID_Y) hurt(creature, 4, 'out_of_world')
}

module.exports = { tickHazards, trackFall, isOnClimbable }
