// A jump over a gap of one or two blocks, from standing to standing on the same level. A walking jump carries that
// far, so it takes no sprint, and a hungry bot leaps as well as any.

const { SIDES } = require('../../world/terrain/terrain')
const { TICKS_PER_MOVE } = require('../running')
const { steer } = require('../steering')
const walk = require('./walk')

/** On top of walking as far: the bot halts before and after. */
const SECONDS = 0.9
/** How far past the middle of its cell a bot jumps. It would fall at 0.8. */
const TAKE_OFF = 0.45
/** A landing tramples farmland, and the rest change how a bot runs up or stops. */
const NO_FOOTHOLD = /^(farmland|(\w+_)?ice|slime_block|honey_block|soul_sand|big_dripleaf|\w+_bed)$/
const CHANGES_A_JUMP = /^(Speed|Slowness|JumpBoost|Levitation|SlowFalling)$/

/** @typedef {(exits: import('.').Exits, x: number, z: number) => boolean} ColumnTest at the level of the leap */

/** @type {ColumnTest} whether a jumping body fits */
const hasRoom = (exits, x, z) => [0, 1, 2].every((up) => exits.at(x, exits.from.y + up, z).open)

/** @type {ColumnTest} */
function isFoothold(exits, x, z) {
  const { floor, top, name } = exits.at(x, exits.from.y - 1, z)
  return floor && top > 0.9 && !NO_FOOTHOLD.test(name) && hasRoom(exits, x, z)
}

/** @type {ColumnTest} whether a bot that missed would be little the worse, also if it drifted a block as it fell */
function isSafeGap(exits, x, z) {
  const { from, policy } = exits
  let y = from.y
  while (from.y - y <= policy.maxFall && exits.at(x, y - 1, z).open) y--
  const bottom = exits.at(x, y - 1, z)
  if (from.y - y > policy.maxFall || !(bottom.floor || bottom.water) || bottom.name === 'farmland') return false
  const isSafeBeside = SIDES.every(([dx, dz]) => {
    const [beside, beneath] = [exits.at(x + dx, y, z + dz), exits.at(x + dx, y - 1, z + dz)]
    return beside.floor || (beside.open && (beneath.water || (beneath.floor && beneath.name !== 'farmland')))
  })
  return isSafeBeside && hasRoom(exits, x, z) && exits.mayPass(x, z, from.y + 1, y)
}

/** @param {Bot} bot */
const jumpsAsUsual = ({ entity, registry }) =>
  !Object.values(entity.effects).some(({ id }) => CHANGES_A_JUMP.test(registry.effects[id]?.name))

/** @type {import('.').Move['offer']} */
function offer(exits, x, z) {
  const { from, policy } = exits
  const [dx, dz] = [x - from.x, z - from.z]
  if (exits.at(x, from.y - 1, z).floor) return
  const gap = exits.at(x + dx, from.y - 1, z + dz).floor ? 1 : 2
  const [toX, toZ] = [x + gap * dx, z + gap * dz]
  if (!isFoothold(exits, toX, toZ) || !isFoothold(exits, from.x, from.z) || !jumpsAsUsual(policy.task.bot)) return
  if (!isSafeGap(exits, x, z) || !isSafeGap(exits, toX - dx, toZ - dz)) return
  // From a pile beside a wall, a leap would be a way over it.
  const isBuilt = (/** @type {Point} */ { x, z }) => policy.buildings.includes({ x, y: from.y - 1, z })
  const isPath = exits.at(toX, from.y - 1, toZ).worked
  if (!isPath && isBuilt({ x: toX, y: from.y, z: toZ }) && !isBuilt(from)) return
  exits.add(toX, from.y, toZ, SECONDS + (gap + 1) * walk.SECONDS)
}

/** @type {import('.').Move['perform']} */
function perform({ task, from }, to) {
  const { bot } = task
  const [dx, dz] = [Math.sign(to.x - from.x), Math.sign(to.z - from.z)]
  let ticksLeft = TICKS_PER_MOVE
  return task.eachTick(() => {
    const { position, velocity, onGround } = bot.entity
    if (position.y < to.y - 0.5 || --ticksLeft < 0) return 'stumbled'
    const isThere = Math.hypot(to.x + 0.5 - position.x, to.z + 0.5 - position.z) < 0.19
    if (onGround && isThere && Math.hypot(velocity.x, velocity.z) < 0.04) return 'arrived'
    const ahead = (position.x - from.x - 0.5) * dx + (position.z - from.z - 0.5) * dz
    steer(bot, to, true)
    bot.setControlState('jump', onGround && ahead > TAKE_OFF && ahead < 1)
  })
}

module.exports = { directions: SIDES, offer, perform }
