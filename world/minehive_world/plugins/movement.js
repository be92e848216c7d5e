// Takes players' moves, with the checks of vanilla's ServerGamePacketListenerImpl.

const { Vec3 } = require('vec3')
const { trackFall } = require('../living/hazards')
const { exhaustByMove } = require('../living/hunger')
const { faultOf, floats } = require('../moving/collisions')
const { tellWalkingSpeed } = require('../moving/walking-speed')
const { toPlain, translated } = require('../protocol/text')

/** @typedef {{x?: number, y?: number, z?: number, yaw?: number, pitch?: number, flags: {onGround: boolean}}} Move */

/** The square of the distance that each of a tick's moves may add. More than five moves are allowed as much as one. */
const [SQUARE_PER_MOVE, MOST_MOVES] = [100, 5]
/** The speeds that gravity gives in one tick, and in the end. */
const [RESTING_FALL, FASTEST_FALL] = [-0.0784, 3.92]
const MOST_FLOATING_TICKS = 80
const INVALID_MOVE = translated('multiplayer.disconnect.invalid_player_movement')
const NO_TICK_END = `${toPlain(INVALID_MOVE)}: send tick_end between two positions`

/** What the server remembers of one player's moves. */
class MoveChecker {
  #movesThisTick = 0
  #floating = false
  #floatingTicks = 0
  #swimming = false
  /** Whether a position has come since the client last ended a tick. */
  #hasPosition = false
  #answersTeleport = false

  /** @param {Player} player */
  constructor(player) {
    this.player = player
    this.tickStart = player.position
  }

  tick() {
    const { player } = this
    this.tickStart = player.position
    this.#movesThisTick = 0
    this.#swimming =
      player.sprinting && player.fluid === 'water' && (this.#swimming || player.world.terrain.isUnderWater(player.eye))
    this.#floating &&= player.isAlive && !player.bed && !player.boat
    this.#floatingTicks = this.#floating ? this.#floatingTicks + 1 : 0
    if (this.#floatingTicks > MOST_FLOATING_TICKS) player.kick(translated('multiplayer.disconnect.flying'))
  }

  endClientTick() {
    this.#hasPosition = false
  }

  /** @param {number} id */
  confirmTeleport(id) {
    this.#answersTeleport = true
    if (id !== this.player.awaitedTeleport) return
    this.player.awaitedTeleport = null
    this.player.isChangingDimension = false
    this.tickStart = this.player.position
  }

  /** @param {Move} packet */
  move(packet) {
    const { player } = this
    const { age, terrain } = player.world
    const { x, y, z, yaw, pitch, flags } = { ...player.position, yaw: player.yaw, pitch: player.pitch, ...packet }
    if (![x, y, z, yaw, pitch].every(Number.isFinite)) return player.kick(INVALID_MOVE)
    if (this.#isSecondPosition(packet)) return player.kick(NO_TICK_END)
    // Until it confirms a teleport, the client is still reporting from the old place.
    if (player.awaitedTeleport !== null || age < player.loadedAt || !player.isAlive) return
    const target = new Vec3(x, y, z)
    if (player.boat) return player.turn(yaw, pitch)
    if (player.bed) return void (target.distanceTo(player.position) > 1 && setBack(player))
    if (this.#isTooQuick(target)) return setBack(player)

    player.turn(yaw, pitch)
    const { position, onGround, sneaking, gameMode } = player
    const mover = { position, onGround, sneaking, swimming: this.#swimming }
    const fault = gameMode === 'spectator' ? null : faultOf(terrain, mover, target)
    if (fault === 'into a block' || (fault && gameMode !== 'creative')) return setBack(player)
    this.#floating = player.isMortal && !player.levelOf('levitation') && floats(terrain, mover, target)
    accept(player, target, flags.onGround)
  }

  /**
   * The rule of 26.3. Its clients answer a teleport without a position, so that of an older client is not counted.
   * @param {Move} packet
   */
  #isSecondPosition(packet) {
    const counts = packet.x !== undefined && !this.#answersTeleport
    const isSecond = counts && this.#hasPosition
    this.#answersTeleport = false
    this.#hasPosition ||= counts
    return isSecond
  }

  /** @param {Vec3} target */
  #isTooQuick(target) {
    const moves = ++this.#movesThisTick > MOST_MOVES ? 1 : this.#movesThisTick
    const speed = Math.min(FASTEST_FALL, this.player.velocity.norm())
    return target.distanceSquared(this.tickStart) - speed ** 2 > SQUARE_PER_MOVE * moves
  }
}

/** @param {Player} player */
function setBack(player) {
  const { fallDistance } = player
  player.teleport(player.position)
  player.fallDistance = fallDistance
}

/** @type {(player: Player, position: Vec3, onGround: boolean) => void} */
function accept(player, position, onGround) {
  const step = position.minus(player.position)
  const jumped = player.onGround && !onGround && step.y > 0
  player.position = position
  player.onGround = onGround
  player.lastStep = step
  // Vanilla does not know how fast a player walks, so every hit that reports a velocity stops them.
  if (!player.jolted) player.velocity = new Vec3(0, onGround ? RESTING_FALL : step.y, 0)
  exhaustByMove(player, step, jumped)
  trackFall(player, step.y)
}

/** @type {Plugin} */
module.exports = (world) => {
  /** @type {WeakMap<Player, MoveChecker>} */
  const checkers = new WeakMap()

  world.on('join', (player) => {
    const checker = new MoveChecker(player)
    checkers.set(player, checker)
    for (const name of ['position', 'position_look', 'look', 'flying']) player.on(name, (move) => checker.move(move))
    player.on('tick_end', () => checker.endClientTick())
    player.on('teleport_confirm', ({ teleportId }) => checker.confirmTeleport(teleportId))
    player.on('entity_action', ({ actionId }) => {
      if (actionId === 'start_sneaking' || actionId === 'stop_sneaking') player.sneaking = actionId === 'start_sneaking'
      if (actionId === 'start_sprinting' || actionId === 'stop_sprinting')
        player.sprinting = actionId === 'start_sprinting'
    })
  })
  world.on('tick', () => {
    for (const player of world.players) {
      tellWalkingSpeed(player)
      checkers.get(player)?.tick()
    }
  })
}
