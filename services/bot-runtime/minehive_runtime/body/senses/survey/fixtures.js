// The stations and the open lava around a bot, in one scan.

const { halvesOf, isOpenToGoals } = require('../../world/belongings/access')
const { isCampfire, isFitToCookOn } = require('../../world/campfires')
const { scan } = require('../../world/terrain/scan')
const { cellKey } = require('../../world/terrain/terrain')
const { BENCHES, FURNACES, isWorkplace } = require('../../world/workplaces')

const CHEST = /^((trapped_)?chest|barrel|(\w+_)?shulker_box)$/
const MOST_OF_A_KIND = 64
const MOST_LAVA = 16

/**
 * Each list is nearest first, and holds only stations that the bot may use.
 * @param {Task} task
 * @param {Policy} policy
 * @param {Point} origin
 * @param {number} radius
 */
async function findFixtures(task, policy, origin, radius) {
  /** @type {{block: string, position: Point}[]} */
  const stations = []
  /** @type {Map<number, Point>} one block for each cube of eight */
  const lava = new Map()
  /** @param {State} state */
  const wants = (state) =>
    state.lava ? lava.size < MOST_LAVA : CHEST.test(state.name) || isWorkplace(state.name) || isCampfire(state.name)
  /** @type {Parameters<typeof scan>[4]} */
  const visit = ({ name, template }, x, y, z) => {
    const position = { x, y, z }
    if (name === 'lava') {
      if (task.terrain.at(x, y + 1, z).open) lava.set(cellKey(x >> 3, y >> 3, z >> 3), position)
    } else if (isCampfire(name)) {
      const mayUse = policy.mayUse(position) && !policy.rules.againstEmptying(name, position)
      if (mayUse && isFitToCookOn(task.terrain, position)) stations.push({ block: 'campfire', position })
    } else if (name.endsWith('anvil')) {
      const isFree = policy.rules.isOurs(position) || (policy.rules.isShared(position) && name !== 'damaged_anvil')
      if (isFree && policy.mayUse(position)) stations.push({ block: 'anvil', position })
    } else if (template?.getProperties().type !== 'right' && policy.mayUse(position)) {
      // A player's chest is listed even in a protected area, so that a goal can say how to share it.
      const wouldBeUsed = isWorkplace(name) || policy.rules.isOurs(position)
      if (!(wouldBeUsed && policy.rules.againstEmptying(name, position))) stations.push({ block: name, position })
    }
  }
  await scan(task, origin, radius, wants, visit, true)

  /** @param {{position: Point}} station */
  const distance = ({ position: { x, y, z } }) => Math.hypot(x - origin.x, y - origin.y, z - origin.z)
  stations.sort((a, b) => distance(a) - distance(b))
  /** @param {string[]} names */
  const named = (...names) => stations.filter(({ block }) => names.includes(block))
  return {
    tables: named('crafting_table')
      .slice(0, MOST_OF_A_KIND)
      .map(({ position }) => position),
    furnaces: named(...FURNACES).slice(0, MOST_OF_A_KIND),
    benches: [...BENCHES, 'campfire'].flatMap((name) => named(name).slice(0, MOST_OF_A_KIND)),
    chests: stations
      .filter(({ block, position }) => CHEST.test(block) && !policy.rules.againstOpening(position))
      .filter(({ position }, rank) => rank < MOST_OF_A_KIND || isOpenToGoals(task, position))
      .map(({ position }) => ({ position, other_half: halvesOf(task.terrain, position).at(1) })),
    lava: [...lava.values()],
  }
}

module.exports = { findFixtures }
