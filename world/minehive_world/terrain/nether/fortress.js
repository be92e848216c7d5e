// A plain fortress: two bridges that cross, with a spawner of blazes at two ends and a room of nether wart at the others.

const { Vec3 } = require('vec3')
const { blockState } = require('../block-states')
const { randomFor, wholeBetween } = require('../random')
const { LAVA_TOP } = require('./caverns')

/** Each square of this size has one. Vanilla's squares are 432 wide, and most hold a bastion. */
const PLOT = 256
const [ARM, BRIDGE, YARD] = [44, 2, 5]
const HEADROOM = 5
const [AIR, BRICKS, FENCE, SOUL_SAND, SPAWNER] = 'air nether_bricks nether_brick_fence soul_sand spawner'
  .split(' ')
  .map((name) => blockState(name).id)
const WARTS = ['1', '3', '3'].map((age) => blockState('nether_wart', { age }).id)

/** @type {(seed: string, caverns: import('./caverns').Caverns, x: number, z: number) => Vec3} of the deck's middle */
function fortressAround(seed, caverns, x, z) {
  const plot = [x, z].map((part) => Math.floor((part + PLOT / 2) / PLOT))
  const random = randomFor(seed, 'fortress', ...plot)
  const slack = PLOT / 2 - ARM - YARD - 1
  const [middleX, middleZ] = plot.map((part) => part * PLOT + wholeBetween(random, -slack, slack))
  return new Vec3(middleX, Math.max(LAVA_TOP + 8, caverns.floor(middleX, middleZ) + 2), middleZ)
}

/** @type {(middle: Vec3) => Vec3[]} */
const spawnersOf = (middle) => [middle.offset(-ARM, 1, 0), middle.offset(ARM, 1, 0)]

/** @type {(along: number, across: number) => number[]} from the middle of the yard, and from its deck up */
function spawnerYard(along, across) {
  const isRailed = across === YARD || along === YARD || (along === -YARD && across > BRIDGE - 1)
  return [BRICKS, along === 0 && across === 0 ? SPAWNER : isRailed ? FENCE : AIR]
}

/** @type {(along: number, across: number) => number[]} */
function wartRoom(along, across) {
  const isDoor = along === -YARD && across < BRIDGE
  if (!isDoor && (across === YARD || Math.abs(along) === YARD))
    return [BRICKS, BRICKS, along % 2 ? BRICKS : FENCE, BRICKS, BRICKS, BRICKS]
  const isBed = (across === 2 || across === 3) && Math.abs(along) <= 2
  return [isBed ? SOUL_SAND : BRICKS, isBed ? WARTS[(along + across + 3) % 3] : AIR, AIR, AIR, AIR, BRICKS]
}

/**
 * One column of a fortress, from its deck up, and whether a pier stands under it.
 * @type {(dx: number, dz: number) => {blocks: number[], hasPier: boolean} | null}
 */
function fortressColumn(dx, dz) {
  const [along, across] = [Math.max(Math.abs(dx), Math.abs(dz)), Math.min(Math.abs(dx), Math.abs(dz))]
  const hasPier = across < BRIDGE && (along + 1) % 11 < 3
  const isInYard = Math.abs(along - ARM) <= YARD && across <= YARD
  if (!isInYard && (along > ARM || across > BRIDGE)) return null
  const yard = Math.abs(dx) > Math.abs(dz) ? spawnerYard : wartRoom
  const built = isInYard ? yard(along - ARM, across) : [BRICKS, across === BRIDGE ? BRICKS : AIR]
  return { blocks: Array.from({ length: HEADROOM + 1 }, (_, up) => built[up] ?? AIR), hasPier }
}

module.exports = { BRICKS, fortressAround, fortressColumn, spawnersOf }
