const { data } = require('../game')
const { FACES } = require('../geometry')
const { tagged } = require('../protocol/tags')
const { withProperties } = require('../terrain/block-states')

/** Leaves that are this many steps from a log decay, unless a player placed them. */
const TOO_FAR = 7

/** @param {BlockState} block */
const isLeaves = ({ name }) => name.endsWith('_leaves')

/** @param {BlockState} block */
const isLog = ({ name }) => Boolean(tagged('block', 'logs')?.has(data.blocksByName[name].id))

/** @param {BlockState} block */
const stepsToLog = (block) => (isLeaves(block) ? Number(block.properties.distance) : isLog(block) ? 0 : TOO_FAR)

/**
 * Sets the distance of leaves from that of their neighbours. The change makes those measure again, and so it spreads.
 * @type {(terrain: Terrain, position: Vec3) => void}
 */
function measureLeaves(terrain, position) {
  const nearest = Math.min(...FACES.map(({ step }) => stepsToLog(terrain.blockAt(position.plus(step)))))
  const distance = String(Math.min(TOO_FAR, nearest + 1))
  terrain.setBlock(position, withProperties(terrain.blockAt(position), { distance }))
}

module.exports = { isLeaves, isLog, measureLeaves }
