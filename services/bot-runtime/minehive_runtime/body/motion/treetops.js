// Getting down from the crown of a tree that is too high to drop from.

const { Depths } = require('./depth')
const { Policy } = require('./policy')
const { search } = require('./search')
const { Walker } = require('./walker')

const CELLS = 3000
const SECONDS_PER_BLOCK = 3

/**
 * A bot on leaves that has no other way to the ground digs down through the trunk.
 * @param {Task} task
 * @param {Point} start
 * @param {() => boolean} shouldStop
 * @returns {Promise<boolean>} whether it set off to do so
 */
async function climbDownTrunk(task, start, shouldStop) {
  const { terrain } = task
  const { foliage, log } = terrain.at(start.x, start.y - 1, start.z)
  if (!foliage && !log) return false
  const depths = new Depths(terrain)
  /** @param {Policy} policy */
  const wayDown = (policy) =>
    search(policy, start, {
      isEnd: (cell) => depths.over(cell) <= 0 || terrain.atPoint(cell).water,
      heuristic: (cell) => depths.over(cell) * SECONDS_PER_BLOCK,
      allows: ({ pile }) => !pile,
      cells: CELLS,
    })
  const usual = new Policy(task)
  if (await wayDown(usual)) return false
  // Judged while the tree is whole, since a trunk without its crown looks like a post.
  const mayCut = (/** @type {Point} */ log) => usual.buildings.judgeLog(log) === 'tree'
  const cutting = () => new Policy(task, { ...task.leeway, mayCut })
  const path = await wayDown(cutting())
  if (path) await new Walker(cutting, start, path, shouldStop).walk()
  return Boolean(path)
}

module.exports = { climbDownTrunk }
