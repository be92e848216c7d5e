// A sapling where a tree stood.

const { reaches, setBlock } = require('../../hands/set-block')
const { towards } = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { entitiesOf } = require('../../world/entities')
const { contentOf } = require('../../world/items/drops')
const { countItems } = require('../../world/items/inventory')
const { SOIL } = require('../../world/marks')
const { feetIn, lineTo } = require('../../world/terrain/sight')
const { fetchDrops } = require('../gather/fetch-drops')
const { lightly, walkLightly } = require('./walking-lightly')

const CROWN_BLOCKS = 6

/** @typedef {import('../../world/marks').Mark} Mark */

/** @param {Mark} stump */
const saplingOf = ({ name }) => name.replace(/_log$/, '_sapling')

/** @type {(task: Task, stump: Mark) => Entity[]} the saplings that its leaves have dropped */
function fallenBy({ bot, body }, stump) {
  return entitiesOf(bot, 'item').filter(
    (drop) =>
      contentOf(drop)?.name === saplingOf(stump) &&
      drop.position.distanceTo(feetIn(stump)) < CROWN_BLOCKS &&
      !body.awareness.litter.isSomebodys(drop),
  )
}

/** @type {(task: Task, stumps: Mark[]) => Mark[]} */
function toReplant(task, stumps) {
  const { bot, body, terrain } = task
  const policy = new Policy(task)
  return stumps.filter((stump) => {
    const { x, y, z } = stump
    const sapling = saplingOf(stump)
    if (body.marks.isSpokenFor(sapling)) return false
    const isClear = SOIL.test(terrain.at(x, y - 1, z).name) && [0, 1].every((up) => terrain.at(x, y + up, z).open)
    return isClear && (countItems(bot)[sapling] || fallenBy(task, stump).length > 0) && policy.mayLeaveBlockIn(stump)
  })
}

/** @type {(task: Task, stump: Mark) => Promise<boolean>} */
async function replant(task, stump) {
  const { bot, body, terrain } = task
  const sapling = saplingOf(stump)
  if (!countItems(bot)[sapling]) await lightly(task, () => fetchDrops(task, fallenBy(task, stump).slice(0, 1)))
  const goal = towards(feetIn(stump), 2, (feet) => reaches(feet, stump) && lineTo(terrain, feet, stump) !== null)
  if (!(await walkLightly(task, goal)) || !(await body.windows.confirm(task))[sapling]) return false
  return body.marks.holds(stump) && setBlock(task, sapling, stump, 'down')
}

module.exports = { replant, toReplant }
