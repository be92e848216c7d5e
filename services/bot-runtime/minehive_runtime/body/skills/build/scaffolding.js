// Dirt for scaffolds: borrowing it from the ground, taking scaffolds down, and putting it back.

const { breakBlock } = require('../../hands/digging')
const { beside, holdOf, reaches, setAgainstAny, stockOf } = require('../../hands/set-block')
const lower = require('../../motion/moves/lower')
const { Policy, SCAFFOLD } = require('../../motion/policy')
const { entitiesOf } = require('../../world/entities')
const { contentOf } = require('../../world/items/drops')
const { isOccupied, otherPlayers } = require('../../world/players')
const { SIDES, keyOf } = require('../../world/terrain/terrain')
const { fetchDrops } = require('../gather/fetch-drops')
const { Land } = require('./land')
const { SitePolicy } = require('./site-policy')
const { carriesNobody, moveTo } = require('./site-travel')

/** No scaffold stands this far from the building. */
const AWAY = 2
/** Holes keep this far from it, to leave a level path round it. */
const QUARRY_DISTANCE = 3
/** And this far from whatever else is built, such as a wall, a field or a path. */
const NEIGHBOUR_DISTANCE = 2
const HEADROOM = 4
const VAIN_TRIES = 4
/** How often a bot goes on to other turf because another was there first. */
const MAX_YIELDS = 12
/** Within this, another player would pick up the drop. */
const ELBOW_ROOM = 2.5
const CROWDED_SECONDS = 1.5
const PICKUP_MS = 700
const WAIT_MS = 1000

/** @type {(task: Task, feet: Point) => boolean} */
const isOnGround = ({ terrain }, { x, y, z }) => terrain.isGround(terrain.at(x, y - 1, z), x, y - 1, z)

/** @type {(cell: Point, players: Point[]) => boolean} */
const isCrowded = ({ x, z }, players) =>
  players.some((feet) => Math.hypot(feet.x - x - 0.5, feet.z - z - 0.5) <= ELBOW_ROOM)

/**
 * Digs dirt from the top layer of the ground, so that no hole is deeper than a step.
 * @param {Task} task
 * @param {Site} site
 * @param {number} count how much to carry afterwards
 * @returns {Promise<number>} how much it does
 */
async function borrow(task, site, count) {
  const { bot, terrain } = task
  for (let vain = 0, yields = 0; vain < VAIN_TRIES && (await stockOf(task, SCAFFOLD)) < count; ) {
    const [had, policy] = [await stockOf(task, SCAFFOLD), new Policy(task)]
    // Bots that start together choose the same turf. If all gave way, they would walk on together for ever.
    const seniors = Object.values(bot.players)
      .filter(({ entity, username }) => entity && username < bot.username)
      .map(({ entity }) => entity.position)
    const others = otherPlayers(bot)
    const land = new Land(task, policy.buildings, site.low.y, HEADROOM)
    /** @param {Point} block */
    const isTurf = (block) =>
      terrain.atPoint(block).name === 'grass_block' &&
      site.distanceTo(block) >= QUARRY_DISTANCE &&
      terrain.atPoint(beside(block, 'up')).air &&
      terrain.atPoint(beside(block, 'down')).floor &&
      !isCrowded(block, seniors) &&
      policy.isSafeToBreak(block.x, block.y, block.z) &&
      !policy.againstTaking(block) &&
      !land.isNearBuilt(block.x, block.z, NEIGHBOUR_DISTANCE) &&
      !land.isFenced(block.x, block.z)
    /** @param {Point} feet */
    const turfBeside = ({ x, y, z }) =>
      SIDES.flatMap(([dx, dz]) => [0, -1].map((dy) => ({ x: x + dx, y: y + dy, z: z + dz }))).filter(isTurf)
    // From a hole, the blocks around drop at the bot's own level, where it can pick them up.
    const feet = await moveTo(task, site, {
      worth: (cell) => turfBeside(cell).length,
      drawback: (cell) => CROWDED_SECONDS * Number(isCrowded(cell, others)),
      spare: 0,
    })
    if (!feet) break
    if (turfBeside(feet).length === 0 && yields++ < MAX_YIELDS) continue
    const before = new Set(Object.values(task.bot.entities))
    for (const block of turfBeside(feet).slice(0, count - had)) {
      if (await breakBlock(task, block)) site.holes.push(block)
    }
    await task.sleep(PICKUP_MS)
    await pickUpDirt(task, (drop) => !before.has(drop) && drop.position.distanceTo(task.bot.entity.position) < 4)
    if ((await stockOf(task, SCAFFOLD)) <= had) vain++
  }
  return stockOf(task, SCAFFOLD)
}

/**
 * @param {Task} task
 * @param {(drop: Entity) => boolean} isOurs
 */
function pickUpDirt(task, isOurs) {
  const dirt = entitiesOf(task.bot, 'item').filter((drop) => contentOf(drop)?.name === SCAFFOLD && isOurs(drop))
  return fetchDrops(task, dirt)
}

/**
 * Takes the bot's scaffolds down, from the top.
 * @param {Task} task
 * @param {Site} site
 * @param {(cell: Point) => boolean} isDue
 */
async function strike(task, site, isDue) {
  const due = () => site.standingScaffolds(task.terrain).filter(isDue)
  // Getting at one scaffold may take others, so the work has to be bounded.
  let turns = 2 * (due().length + site.high.y - site.low.y)
  for (let vain = 0; vain < VAIN_TRIES && turns-- > 0 && due().length > 0; ) {
    const [top] = due().sort((a, b) => b.y - a.y)
    const feet = await moveTo(task, site, { worth: (cell) => Number(reaches(cell, top)), spare: 1 })
    if (!feet) return
    const isUnderfoot = keyOf(beside(feet, 'down')) === keyOf(top)
    const sink = async () =>
      (await lower.perform({ task, from: feet, policy: new SitePolicy(task, site) })) === 'arrived'
    const isStruck = carriesNobody(task, top) && (await (isUnderfoot ? sink() : breakBlock(task, top)))
    if (!isStruck) await task.sleep(WAIT_MS * ++vain)
  }
}

/**
 * @param {Task} task
 * @param {Site} site
 */
async function fillHoles(task, site) {
  const { terrain } = task
  const open = () => site.holes.filter((hole) => terrain.atPoint(hole).air && holdOf(terrain, hole))
  for (let vain = 0; vain < VAIN_TRIES && open().length > 0 && (await stockOf(task, SCAFFOLD)) > 0; ) {
    const holes = open()
    /** @param {Point} feet */
    const near = (feet) => holes.filter((hole) => hole.y < feet.y && reaches(feet, hole))
    const feet = await moveTo(task, site, { worth: (cell) => near(cell).length, spare: Infinity })
    if (!feet) break
    for (const hole of near(feet)) if (!isOccupied(task.bot, hole)) await setAgainstAny(task, SCAFFOLD, hole)
    if (open().length === holes.length) await task.sleep(WAIT_MS * ++vain)
  }
  site.holes = open()
}

/**
 * Comes down from the building, and leaves the land around it as it was.
 * @param {Task} task
 * @param {Site} site
 * @param {boolean} keepsDirt and so leaves its holes open
 * @returns {Promise<boolean>} whether the bot got away from it
 */
async function clearUp(task, site, keepsDirt = false) {
  /** @param {Point} cell */
  const isAway = (cell) => Number(site.distanceTo(cell) >= AWAY)
  /** @param {Point} cell from a roof, the crown of a tree or another roof may be nearer, but leads nowhere */
  const isDown = (cell) => isAway(cell) * Number(isOnGround(task, cell))
  const getAway = async () =>
    (await moveTo(task, site, { worth: isDown, spare: 0 })) ?? moveTo(task, site, { worth: isAway, spare: 0 })
  await getAway()
  await strike(task, site, () => true)
  if (site.holes.length > (await stockOf(task, SCAFFOLD))) {
    await task.sleep(PICKUP_MS)
    await pickUpDirt(task, ({ position }) => site.distanceTo(position) < 8 && site.isClear(position.floored()))
  }
  if (!keepsDirt) await fillHoles(task, site)
  return (await getAway()) !== null
}

module.exports = { borrow, clearUp, strike }
