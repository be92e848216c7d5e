// Closing what a bot has dug: a shallow pit is filled, and a shaft gets a lid level with the land.

const { holdOf, reaches, setAgainstAny } = require('../../hands/set-block')
const { nearest, towards } = require('../../motion/goals')
const { Policy, SCAFFOLD } = require('../../motion/policy')
const { settle, travel } = require('../../motion/travel')
const { creaturesWithin, isMonster } = require('../../world/creatures')
const { occupies, otherPlayers } = require('../../world/players')
const { Daylight } = require('../../world/terrain/daylight')
const { feetIn, lineTo } = require('../../world/terrain/sight')
const { WORLD_TOP } = require('../../world/terrain/terrain')
const { climbToSurface } = require('../go/shafts')
const { DETOUR_SECONDS, walkLightly } = require('./walking-lightly')

const SHALLOW = 2
/** Ground with this many cells to walk on is no pit. */
const OPEN_GROUND_CELLS = 24
/** Whoever is under ground within this many blocks may have gone down by the hole. */
const MINE_BLOCKS = 64
const PIT_BLOCKS = 3

/** @typedef {import('../../world/marks').Mark} Mark */

/** @type {(task: Task, cell: Point) => boolean} whether the bot has dug that cell, or one above it */
function isInHole({ body }, { x, y, z }) {
  return [0, 1, 2].some((up) => body.marks.at({ x, y: y + up, z })?.kind === 'hole')
}

/** @type {(terrain: Terrain, mouth: Point) => number} the y of the lowest cell that something would fall to */
function bottomOf(terrain, { x, y, z }) {
  while (terrain.at(x, y - 1, z).open) y--
  return y
}

/** @type {(terrain: Terrain, feet: Vec3) => boolean} whether there is land overhead, or the walls of a pit around */
function isBelowGround(terrain, feet) {
  const { x, y, z } = feet.floored()
  for (let above = y + 2; above < WORLD_TOP; above++) if (terrain.at(x, above, z).built) return false
  return !new Daylight(terrain).reaches({ x, y, z })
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
    players.some((feet) => isLower(feet, MINE_BLOCKS) && isBelowGround(terrain, feet)) ||
    everyone.some((feet) => occupies(feet, mouth) || isInPit(feet))
  )
}

/** @type {(task: Task, mouth: Point) => boolean} whether it has a ladder, a torch or the like that is not the swarm's */
function isFurnished({ body, terrain }, mouth) {
  const { x, z } = mouth
  for (let y = bottomOf(terrain, mouth) - 1; y < mouth.y; y++) {
    const { fitting, ladder } = terrain.at(x, y, z)
    if ((fitting || ladder) && !body.rules.isOurs({ x, y, z })) return true
  }
  return false
}

/** @type {(task: Task) => Items} dirt first */
function spareEarth(task) {
  const earth = Object.entries(task.body.marks.earth)
  return Object.fromEntries(earth.sort(([a], [b]) => Number(b === SCAFFOLD) - Number(a === SCAFFOLD)))
}

/**
 * @param {Task} task
 * @param {Mark[]} dug
 * @returns {Mark[]} the cells that can be filled next. If earth is short, those are the lids of the deep holes.
 */
function toFill(task, dug) {
  const { terrain } = task
  const policy = new Policy(task)
  const mouths = dug.filter(({ x, y, z }) => !isInHole(task, { x, y: y + 1, z }) && !terrain.at(x, y + 1, z).floor)
  const spare = Object.values(spareEarth(task)).reduce((sum, count) => sum + count, 0)
  if (spare === 0) return []
  /** @param {Mark} mouth */
  const isDeep = (mouth) => mouth.y - bottomOf(terrain, mouth) >= SHALLOW
  const cells = mouths.flatMap((mouth) => {
    const bottom = task.body.marks.at({ ...mouth, y: bottomOf(terrain, mouth) })
    const cell = bottom?.kind === 'hole' && !isDeep(mouth) && spare > mouths.length ? bottom : mouth
    const isOurs = policy.mayLeaveBlockIn(cell) && !isFurnished(task, mouth)
    return isOurs && holdOf(terrain, cell) && !isInhabited(task, mouth) ? [cell] : []
  })
  return spare < mouths.length && cells.some(isDeep) ? cells.filter(isDeep) : cells
}

/** @type {(task: Task) => (cell: Point) => boolean} whether no lid can shut in a bot that stands there */
function openGround(task) {
  const daylight = new Daylight(task.terrain)
  return (cell) => !isInHole(task, cell) && daylight.reaches(cell) && task.terrain.hasRoom(cell, OPEN_GROUND_CELLS)
}

/** @param {Task} task gets the bot out of its mine or pit, by digging if need be */
async function climbOut(task) {
  if (openGround(task)(await settle(task))) return
  await climbToSurface(task)
  await travel(task, nearest(openGround(task)), { detourSeconds: DETOUR_SECONDS })
}

/** @type {(task: Task, cell: Mark) => Promise<boolean>} */
async function fill(task, cell) {
  const { body, terrain } = task
  const isOpenGround = openGround(task)
  /** @param {Point} feet */
  const suits = (feet) =>
    reaches(feet, cell) &&
    feet.y >= cell.y &&
    !occupies(feetIn(feet), cell) &&
    lineTo(terrain, feet, cell) !== null &&
    isOpenGround(feet)
  if (!(await walkLightly(task, towards(feetIn(cell), 2, suits)))) return false
  const [item] = Object.keys(spareEarth(task))
  // Somebody may have climbed in, or built there, while the bot was on its way.
  if (!toFill(task, body.marks.of('hole')).includes(cell)) return false
  if (!(await setAgainstAny(task, item, cell))) return false
  body.marks.spend(item)
  const { x, z } = cell
  for (let y = cell.y - 1; body.marks.at({ x, y, z })?.kind === 'hole'; y--) body.marks.forget({ x, y, z })
  return true
}

module.exports = { climbOut, fill, isInHole, toFill }
