// Over open water, in a boat that the bot carries. The first stride puts it down and is long enough to pay for that.
// Those that follow it are rowed in one go.

const { SIDES } = require('../../world/terrain/terrain')
const { disembark, embark, row, takeBoatBack } = require('../boating')

const DIRECTIONS = [...SIDES, ...SIDES.map(([dx, dz]) => [dx - dz, dx + dz])]
/** For putting it down, getting in and out, and taking it back. */
const HANDLING_SECONDS = 5
const SECONDS_PER_BLOCK = 0.13
/** In cells: where the boat is put, clear of the bot, and the length of the first stride and of the others. */
const [LAUNCH, FIRST, ONWARD] = [2, 14, 4]
const HULL = [-1, 0, 1]

/** The tasks for which the server would not have a boat.
 * @type {WeakSet<Task>} */
const refused = new WeakSet()

/** @type {(policy: import('../policy').Policy, x: number, y: number, z: number) => boolean} a boat is wider than a cell */
function isNavigable(policy, x, y, z) {
  const { terrain } = policy
  /** @type {(x: number, z: number) => boolean} */
  const isOpenWater = (x, z) => {
    const { water, name, text } = terrain.at(x, y, z)
    const isStill = water && name !== 'bubble_column' && (name !== 'water' || text === 'water[level=0]')
    return isStill && terrain.at(x, y + 1, z).air && !policy.shuns(x, y, z)
  }
  return terrain.at(x, y + 2, z).open && HULL.every((dx) => HULL.every((dz) => isOpenWater(x + dx, z + dz)))
}

/**
 * @type {(policy: import('../policy').Policy, from: Point, way: number[], first: number, last: number) => number} the
 *   last of those steps up to which the water is open
 */
function openUpTo(policy, { x, y, z }, [dx, dz], first, last) {
  let step = first
  while (step <= last && isNavigable(policy, x + step * dx, y, z + step * dz)) step++
  return step - 1
}

/** @type {import('.').Move['offer']} */
function offer(exits, x, z) {
  const { from, policy } = exits
  const y = exits.feet.water ? from.y : from.y - 1
  if (!exits.at(x, y, z).water || exits.isSubmerged || refused.has(policy.task)) return
  const [dx, dz] = [x - from.x, z - from.z]
  const came = 'from' in from ? /** @type {Stride} */ (from) : undefined
  const isAboard = came ? came.move.offer === offer : policy.isAboard
  if (!isAboard && !policy.boat) return
  // A swimmer could have put the boat down where it got into the water.
  if (!isAboard && came && exits.feet.water && policy.terrain.atPoint(came.from).water) return
  const steps = openUpTo(
    policy,
    { x: from.x, y, z: from.z },
    [dx, dz],
    isAboard ? 1 : LAUNCH,
    isAboard ? ONWARD : FIRST,
  )
  if (steps < (isAboard ? 1 : FIRST)) return
  if (!isAboard && !policy.mayBuildIn({ x: from.x + LAUNCH * dx, y, z: from.z + LAUNCH * dz })) return
  const seconds = steps * Math.hypot(dx, dz) * SECONDS_PER_BLOCK + (isAboard ? 0 : HANDLING_SECONDS)
  exits.add(from.x + steps * dx, y, from.z + steps * dz, seconds)
}

/** @type {(from: Point, to: Point) => number[]} */
const wayOf = (from, to) => [Math.sign(to.x - from.x), Math.sign(to.z - from.z)]

/** @type {import('.').Move['perform']} */
async function perform(walker, first) {
  const { task, from, policy } = walker
  const [dx, dz] = wayOf(from, first)
  let isBlocked = false

  function onward() {
    const [here, next] = [walker.to, walker.shouldStop() ? undefined : walker.takeOn(first.move)]
    if (!next) return undefined
    const steps = Math.max(Math.abs(next.x - here.x), Math.abs(next.z - here.z))
    isBlocked = openUpTo(walker.policy, here, wayOf(here, next), 1, steps) < steps
    return isBlocked ? undefined : next
  }

  try {
    const launch = { x: from.x + LAUNCH * dx, y: first.y, z: from.z + LAUNCH * dz }
    const boat = policy.boat && (await embark(task, policy.boat, launch))
    for (let next = /** @type {Point | undefined} */ (first); next; next = onward()) {
      if (!boat || !(await row(task, boat, next, onward))) refused.add(task)
      if (refused.has(task) || isBlocked) break
      await walker.extend()
    }
  } finally {
    await disembark(task)
  }
  await takeBoatBack(task)
  // The server chooses where a rider gets out, so the rest is planned anew.
  return walker.shouldStop() ? 'stopped' : 'changed'
}

/** @type {import('.').Move['isPossible']} */
const isPossible = (policy) => policy.boat !== undefined || policy.isAboard

module.exports = { directions: DIRECTIONS, isPossible, offer, perform }
