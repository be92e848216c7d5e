// Closing what a bot has dug: a dent is filled, and a deeper hole gets a lid level with the land.

const { holdOf, reaches, setAgainstAny } = require('../../hands/set-block')
const { nearest, towards } = require('../../motion/goals')
const { equipFor } = require('../../motion/last-resort')
const { Policy } = require('../../motion/policy')
const { settle, travel } = require('../../motion/travel')
const { creaturesWithin, isMonster } = require('../../world/creatures')
const { entitiesOf } = require('../../world/entities')
const { contentOf } = require('../../world/items/drops')
const { SHALLOW, isSlight } = require('../../world/mark-book')
const { occupies, otherPlayers, peopleInView } = require('../../world/players')
const { WATERS_FIELD } = require('../../world/structures/buildings')
const { Daylight, bottomOf, depthOf, isUnderSky } = require('../../world/terrain/daylight')
const { feetIn, lineTo } = require('../../world/terrain/sight')
const { WORLD_TOP, keyOf } = require('../../world/terrain/terrain')
const { climbToSurface } = require('../go/shafts')
const { digEarth, spareEarth } = require('./earth')
const { DETOUR_SECONDS, walkLightly, withoutPiles } = require('./walking-lightly')

/** Ground with this many cells to walk on is no pit. */
const OPEN_GROUND_CELLS = 24
/** A person who is under ground within this many blocks may have gone down by the hole. */
const MINE_BLOCKS = 64
/** A bot digs its own way up, so only one that is this near holds up a lid. */
const SHAFT_BLOCKS = 8
const PIT_BLOCKS = 3
const CRATER_BLOCKS = 8
const DEBRIS = /^(dirt|sand|gravel|cobblestone)$/
const ACROSS = [-4, -3, -2, -1, 0, 1, 2, 3, 4]
/** From a cell to where a bot may stand to fill it. On a steep slope that is below it. */
const STANDS = ACROSS.flatMap((x) => ACROSS.flatMap((z) => (x || z ? [-2, -1, 0, 1, 2, 3].map((y) => [x, y, z]) : [])))

/** @typedef {import('../../world/mark-book').Mark} Mark */

/** @type {(task: Task, cell: Point) => boolean} whether it lies in a hole of the swarm's that is more than a dent */
const isInHole = ({ body }, cell) => body.marks.rim(cell) - cell.y >= SHALLOW

/** @type {(terrain: Terrain, feet: Vec3) => boolean} whether there is land overhead, or the walls of a pit around */
function isBelowGround(terrain, feet) {
  const { x, y, z } = feet.floored()
  for (let above = y + 2; above < WORLD_TOP; above++) if (terrain.at(x, above, z).built) return false
  const daylight = new Daylight(terrain)
  return y < daylight.skyline(x, z) - 1 || y < daylight.level({ x, y, z }) - 1
}

/** @type {(task: Task, mouth: Point) => boolean} whether a lid could shut in a player, another bot or an animal */
function isInhabited({ bot, body, terrain }, mouth) {
  /** @type {(feet: Vec3, blocks: number) => boolean} */
  const isLower = (feet, blocks) => feet.y < mouth.y + 0.5 && feet.xzDistanceTo(feetIn(mouth)) < blocks
  const players = [...otherPlayers(bot), ...body.siblings.map((other) => other.bot.entity.position)]
  const animals = creaturesWithin(bot, MINE_BLOCKS).filter((creature) => !isMonster(creature))
  const everyone = [...players, ...animals.map(({ position }) => position)]
  /** @param {Vec3} feet */
  const isInPit = (feet) => isLower(feet, PIT_BLOCKS) && !terrain.hasRoom(feet.floored(), OPEN_GROUND_CELLS)
  return (
    peopleInView(body).some((feet) => isLower(feet, MINE_BLOCKS) && isBelowGround(terrain, feet)) ||
    players.some((feet) => isLower(feet, SHAFT_BLOCKS) && isBelowGround(terrain, feet)) ||
    everyone.some((feet) => occupies(feet, mouth) || isInPit(feet))
  )
}

/** @type {(task: Task, mouth: Point) => boolean} whether somebody's things lie in it, as from a chest that blew up */
function holdsGoods({ bot, body }, mouth) {
  return entitiesOf(bot, 'item').some(
    (drop) =>
      drop.position.y < mouth.y + 1 &&
      drop.position.y > mouth.y - CRATER_BLOCKS &&
      drop.position.xzDistanceTo(feetIn(mouth)) < PIT_BLOCKS &&
      !DEBRIS.test(contentOf(drop)?.name ?? '') &&
      body.awareness.litter.isSomebodys(drop),
  )
}

/** @type {(task: Task, mouth: Point) => boolean} whether it has a ladder, a torch or the like that is not the swarm's */
function isFurnished({ body, terrain }, mouth) {
  const { x, z } = mouth
  for (let y = bottomOf(terrain, mouth) - 1; y <= mouth.y; y++) {
    const { fitting, ladder } = terrain.at(x, y, z)
    if ((fitting || ladder) && !body.rules.isOurs({ x, y, z })) return true
  }
  return false
}

/**
 * @type {(policy: Policy, hole: Mark) => Point | undefined} the cell to fill next: the bottom of a dent, or the highest
 *   in which a lid holds
 */
function cellToFill(policy, hole) {
  const { task, terrain } = policy
  const { x, y, z } = hole
  if (terrain.at(x, y, z).floor || terrain.at(x, y + 1, z).floor) return undefined
  const depth = depthOf(terrain, hole)
  const cells = (depth > SHALLOW ? [0, 1, 2] : [depth - 1]).map((down) => ({ x, y: y - down, z }))
  const cell = cells.find((each) => {
    const { air, plant, water } = terrain.atPoint(each)
    return (air || plant || water) && holdOf(terrain, each)
  })
  // Somebody may have made a pond of it, for a field.
  if (!cell || (terrain.atPoint(cell).water && policy.buildings.whySpared(cell) === WATERS_FIELD)) return undefined
  return policy.mayLeaveBlockIn(cell) && !isFurnished(task, hole) && !isInhabited(task, hole) && !holdsGoods(task, hole)
    ? cell
    : undefined
}

/** @type {(policy: Policy, hole: Mark) => boolean} */
function mayFill(policy, hole) {
  const { task } = policy
  if (isSlight(hole)) {
    // Dirt would only stain a beach, and nobody trips over a dent under water.
    if (/sand$|gravel$/.test(hole.name) || task.terrain.at(hole.x, hole.y + 1, hole.z).water) return false
    const lids = task.body.marks.of('hole').filter((each) => !isSlight(each))
    if (spareEarth(task).length <= lids.length) return false
  }
  return cellToFill(policy, hole) !== undefined
}

/** @type {(task: Task, hole: Mark) => void} others may have climbed out of it on blocks */
function measure({ terrain }, hole) {
  if (terrain.atPoint(hole).template) hole.depth = depthOf(terrain, hole)
}

/** @type {(task: Task) => (cell: Point) => boolean} whether no lid can shut in a bot that stands there */
function openGround(task) {
  const daylight = new Daylight(task.terrain)
  return (cell) => daylight.reaches(cell) && !isInHole(task, cell) && task.terrain.hasRoom(cell, OPEN_GROUND_CELLS)
}

/** @param {Task} task gets the bot out of its mine or pit, by digging if need be */
async function climbOut(task) {
  const start = await settle(task)
  if (openGround(task)(start)) return
  const climb = async () => {
    await climbToSurface(task)
    await travel(task, nearest(openGround(task)), { detourSeconds: DETOUR_SECONDS })
  }
  // A pillar in a natural pit would have to come down again, and the bot with it. Steps can be filled from above.
  const isNaturalPit = isUnderSky(task.terrain, start) && task.body.marks.rim(start) < start.y
  await (isNaturalPit ? withoutPiles(task, climb) : climb())
}

/** @type {(task: Task, cell: Point) => Point[]} from where a cell can be filled, on land or afloat */
function standsFor(task, cell) {
  const { terrain } = task
  const isOpenGround = openGround(task)
  /** @param {Point} feet */
  const isAfloat = (feet) => terrain.atPoint(feet).water && terrain.at(feet.x, feet.y + 1, feet.z).open
  return STANDS.map(([x, y, z]) => ({ x: cell.x + x, y: cell.y + y, z: cell.z + z })).filter(
    (feet) =>
      reaches(feet, cell) &&
      (isAfloat(feet)
        ? feet.y >= cell.y && isUnderSky(terrain, feet)
        : terrain.canStand(feet.x, feet.y, feet.z) && isOpenGround(feet)) &&
      lineTo(terrain, feet, cell) !== null,
  )
}

/**
 * For a hole in the face of a cliff. The pillar is the next chore.
 * @type {(task: Task, cell: Point) => Promise<boolean>}
 */
async function pileUpTo(task, cell) {
  const { terrain } = task
  /** @param {Point} feet */
  const isBefore = (feet) =>
    (feet.x !== cell.x || feet.z !== cell.z) &&
    reaches(feet, cell) &&
    isUnderSky(terrain, feet) &&
    !isInHole(task, feet) &&
    lineTo(terrain, feet, cell)?.length === 0
  const goal = towards(feetIn(cell), 3, isBefore)
  await equipFor(task, await settle(task), goal, () => false)
  const { mayDig } = task
  task.mayDig = false
  try {
    return (await travel(task, goal, { detourSeconds: DETOUR_SECONDS })) === 'arrived'
  } finally {
    task.mayDig = mayDig
  }
}

/** @type {(task: Task, hole: Mark) => Promise<boolean>} */
async function fill(task, hole) {
  const { body } = task
  const planned = cellToFill(new Policy(task), hole)
  // A search for a place that does not exist takes seconds.
  if (planned && isSlight(hole) && standsFor(task, planned).length === 0) return false
  if (!isSlight(hole) && spareEarth(task).length === 0 && !(await digEarth(task, hole))) return false
  const cell = cellToFill(new Policy(task), hole)
  if (!cell) return !body.marks.holds(hole)
  const stands = new Set(standsFor(task, cell).map(keyOf))
  const goal = towards(feetIn(cell), 2, (feet) => stands.has(keyOf(feet)))
  if (!(await (stands.size > 0 ? walkLightly(task, goal) : !isSlight(hole) && pileUpTo(task, cell)))) return false
  const [item] = spareEarth(task)
  // Somebody may have climbed in, or built there, while the bot was on its way.
  if (!body.marks.holds(hole)) return true
  if (!item || cellToFill(new Policy(task), hole)?.y !== cell.y || !(await setAgainstAny(task, item, cell)))
    return false
  body.marks.spend(item)
  return true
}

module.exports = { climbOut, fill, isInHole, mayFill, measure }
