// A sapling where a tree stood.

const { breakBlock } = require('../../hands/digging')
const { reaches, setBlock } = require('../../hands/set-block')
const { towards, within } = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { settle } = require('../../motion/travel')
const { entitiesOf } = require('../../world/entities')
const { contentOf } = require('../../world/items/drops')
const { countItems } = require('../../world/items/inventory')
const { SOIL } = require('../../world/marks')
const { feetIn, lineTo } = require('../../world/terrain/sight')
const { fetchDrops } = require('../gather/fetch-drops')
const { lightly, walkLightly } = require('./walking-lightly')

const CROWN_BLOCKS = 6
/** Leaves that are this many steps from any log are about to decay. */
const WILTING = 7
const ACROSS = [0, -1, 1, -2, 2, -3, 3]
/** From a stump to the leaves that may be within reach, lowest first. */
const CROWN = [1, 2, 3, 4, 5, 6].flatMap((y) => ACROSS.flatMap((x) => ACROSS.map((z) => ({ x, y, z }))))

/** @typedef {import('../../world/mark-book').Mark} Mark */

/** @param {Mark} stump */
const saplingOf = ({ name }) => name.replace(/_log$/, '_sapling')

/** @type {(task: Task, stump: Mark) => Entity[]} the saplings that its leaves have dropped */
function fallenBy({ bot, body }, stump) {
  return entitiesOf(bot, 'item').filter(
    (drop) =>
      contentOf(drop)?.name === saplingOf(stump) &&
      drop.position.xzDistanceTo(feetIn(stump)) < CROWN_BLOCKS &&
      !body.awareness.litter.isSomebodys(drop),
  )
}

/** @type {(policy: Policy, stump: Mark, feet: Point) => Point | undefined} one that can be broken from there */
function wiltingLeaf(policy, stump, feet) {
  const { terrain } = policy
  return CROWN.map(({ x, y, z }) => ({ x: stump.x + x, y: stump.y + y, z: stump.z + z })).find((leaf) => {
    const { foliage, leaks, name, template } = terrain.atPoint(leaf)
    if (!foliage || leaks || name !== stump.name.replace(/_log$/, '_leaves')) return false
    if (Number(template?.getProperties().distance) !== WILTING || lineTo(terrain, feet, leaf)?.length !== 0)
      return false
    return policy.isSafeToBreak(leaf.x, leaf.y, leaf.z) && !policy.againstTaking(leaf)
  })
}

/** @type {(policy: Policy, stump: Mark) => boolean} */
function mayReplant(policy, stump) {
  const { task, terrain } = policy
  const { x, y, z } = stump
  const sapling = saplingOf(stump)
  if (task.body.marks.isSpokenFor(sapling) || !task.bot.registry.itemsByName[sapling]) return false
  const isClear = SOIL.test(terrain.at(x, y - 1, z).name) && [0, 1].every((up) => terrain.at(x, y + up, z).open)
  if (!isClear || !policy.mayLeaveBlockIn(stump)) return false
  return Boolean(countItems(task.bot)[sapling] || fallenBy(task, stump).length > 0 || wiltingLeaf(policy, stump, stump))
}

/** @type {(task: Task, stump: Mark) => Promise<void>} Leaves take minutes to drop one by themselves. */
async function findSapling(task, stump) {
  const isFound = () => countItems(task.bot)[saplingOf(stump)] || fallenBy(task, stump).length > 0
  if (!isFound() && (await walkLightly(task, within(feetIn(stump), 0)))) {
    const feet = await settle(task)
    while (!isFound()) {
      const leaf = wiltingLeaf(new Policy(task), stump, feet)
      if (!leaf || !(await breakBlock(task, leaf, true))) break
    }
  }
  await lightly(task, () => fetchDrops(task, fallenBy(task, stump)))
}

/** @type {(task: Task, stump: Mark) => Promise<boolean>} */
async function replant(task, stump) {
  const { body, terrain } = task
  const sapling = saplingOf(stump)
  await findSapling(task, stump)
  const goal = towards(feetIn(stump), 2, (feet) => reaches(feet, stump) && lineTo(terrain, feet, stump) !== null)
  if (!(await body.windows.confirm(task))[sapling] || !(await walkLightly(task, goal))) return false
  return body.marks.holds(stump) && mayReplant(new Policy(task), stump) && setBlock(task, sapling, stump, 'down')
}

module.exports = { mayReplant, replant }
