const { Vec3 } = require('vec3')
const { breakBlock, canHarvest, digRate, wearFrom } = require('../breaking')
const { MAX_Y } = require('../game')
const { FIRST_ARMOUR } = require('../inventory/inventory')
const { earnByDigging } = require('../living/experience')
const { wear } = require('../living/gear')

/** @typedef {{position: Vec3, startedAt: number}} Dig */

const [START, ABORT, FINISH] = [0, 1, 2]
/** Vanilla believes a client that says it has finished once this share of the time has passed. */
const CREDIBLE_PROGRESS = 0.7
const BLOCK_BROKE = 2001
const HELMET = FIRST_ARMOUR + 3
const HARMLESS_IN_CREATIVE = /_sword$|^(trident|mace)$/

class Digger {
  /** @type {Dig | null} */
  current = null
  /** @type {Dig | null} a dig that was declared finished too early, and ends when its time is up */
  delayed = null
  crack = -1

  /** @param {Player} player */
  constructor(player) {
    this.player = player
    this.world = player.world
  }

  /** @param {Dig} dig */
  progress({ position, startedAt }) {
    const { terrain, rules, age } = this.world
    const { player } = this
    const digger = {
      tool: player.inventory.held,
      helmet: player.inventory.slots[HELMET],
      onGround: player.onGround,
      underWater: terrain.isUnderWater(player.eye),
      haste: Math.max(player.levelOf('haste'), player.levelOf('conduit_power')),
      fatigue: player.levelOf('mining_fatigue'),
    }
    return digRate(terrain.blockAt(position), digger, rules) * (age - startedAt + 1)
  }

  /** @param {Vec3} position */
  isDiggable(position) {
    const block = this.world.terrain.blockAt(position)
    return !block.isAir && block.name !== 'water' && block.name !== 'lava'
  }

  /**
   * @param {number} action
   * @param {Vec3} position
   */
  act(action, position) {
    const { player } = this
    // From too far away, the client gets nothing but the acknowledgement.
    if (!player.canReach(position, 1)) return
    if (position.y > MAX_Y) player.sendTrueBlock(position)
    else if (action === START) this.start(position)
    else if (action === FINISH) this.finish(position)
    else this.stop()
  }

  /** @param {Vec3} position */
  start(position) {
    const { player, world, current } = this
    if (!player.mayBuild || world.protects(position, player)) return player.sendTrueBlock(position)
    if (!this.isDiggable(position)) return this.stop()
    const dig = { position, startedAt: world.age }
    if (player.gameMode === 'creative' || this.progress(dig) >= 1) return this.harvest(position)
    if (current) player.sendTrueBlock(current.position)
    this.stop()
    this.current = dig
  }

  /** @param {Vec3} position */
  finish(position) {
    const { current } = this
    if (!current?.position.equals(position) || !this.isDiggable(position)) return
    if (this.progress(current) >= CREDIBLE_PROGRESS) {
      this.stop()
      this.harvest(position)
    } else if (!this.delayed) {
      this.stop()
      this.delayed = current
    }
  }

  stop() {
    if (this.current) this.showCrack(this.current.position, -1)
    this.current = null
  }

  tick() {
    const dig = this.delayed ?? this.current
    if (!dig) return
    const isGone = !this.isDiggable(dig.position)
    const progress = this.progress(dig)
    const isDue = dig === this.delayed && progress >= 1
    this.showCrack(dig.position, isGone || isDue ? -1 : Math.min(9, Math.floor(progress * 10)))
    if (isDue && !isGone) this.harvest(dig.position)
    if (dig === this.delayed && (isDue || isGone)) this.delayed = null
    else if (isGone) this.current = null
  }

  /**
   * @param {Vec3} location
   * @param {number} destroyStage
   */
  showCrack(location, destroyStage) {
    if (destroyStage === this.crack) return
    this.crack = destroyStage
    this.world.broadcast(
      'block_break_animation',
      { entityId: this.player.id, location, destroyStage },
      this.player.viewers,
    )
  }

  /** @param {Vec3} position */
  harvest(position) {
    const { player, world } = this
    const block = world.terrain.blockAt(position)
    const tool = player.inventory.held
    const isSurvival = player.gameMode === 'survival'
    if (!player.mayBuild || (!isSurvival && HARMLESS_IN_CREATIVE.test(tool?.name ?? '')))
      return player.sendTrueBlock(position)
    const drops = isSurvival && canHarvest(block, tool)
    breakBlock(world, position, { drops, tool })
    if (drops && world.gameRules.doTileDrops) earnByDigging(player, block, tool)
    world.broadcast(
      'world_event',
      { effectId: BLOCK_BROKE, location: position, data: block.id, global: false },
      player.viewers,
    )
    wear(player, player.inventory.selected, wearFrom(tool, block))
    player.exhaust(0.005)
    world.emit('flush')
  }
}

/** @type {Plugin} */
module.exports = (world) => {
  /** @type {Map<Player, Digger>} */
  const diggers = new Map()
  world.on('join', (player) => {
    const digger = new Digger(player)
    diggers.set(player, digger)
    player.on('block_dig', ({ status, location }) => {
      if (!player.hasLoaded || ![START, ABORT, FINISH].includes(status)) return
      digger.act(status, new Vec3(location.x, location.y, location.z))
    })
  })
  world.on('leave', (player) => diggers.delete(player))
  world.on('tick', () => {
    for (const digger of diggers.values()) digger.tick()
  })
}
