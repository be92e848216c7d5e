const { Vec3 } = require('vec3')
const { ask } = require('./host')

/**
 * @typedef {{name: string, type: number, stateId: number, position: Vec3}} Block
 * @typedef {{block: Block, properties: object, air: boolean, open: boolean, floor: boolean}} State
 */

/** @type {Map<number, State>} */
const states = new Map()

/**
 * @param {number} id
 * @returns {State}
 */
function stateOf(id) {
  const state = states.get(id) ?? ask('state', id)
  states.set(id, state)
  return state
}

/** @type {(id: number, position: Vec3) => Block} */
function blockOf(id, position) {
  const { block, properties } = stateOf(id)
  return Object.assign({ position, getProperties: () => ({ ...properties }) }, block)
}

/**
 * @param {Point} point
 * @returns {Block | null} null where nothing is loaded
 */
function blockAt({ x, y, z }) {
  const id = ask('stateAt', { x, y, z })
  return id === null ? null : blockOf(id, new Vec3(x, y, z).floor())
}

/**
 * The predicate is asked once for each kind of block, and for each single block only if it looks at the position.
 * @param {(block: Block) => unknown} predicate
 * @param {number} distance
 * @param {number} count
 * @returns {Block[]} nearest first
 */
function blocksWhere(predicate, distance, count) {
  /** @type {Set<number>} */
  const placeMatters = new Set()
  const ids = ask('statesAround', distance).filter((/** @type {number} */ id) => {
    const get = () => {
      placeMatters.add(id)
      throw placeMatters
    }
    try {
      return (
        predicate(Object.defineProperty(blockOf(id, new Vec3(0, 0, 0)), 'position', { get })) || placeMatters.has(id)
      )
    } catch (error) {
      if (error !== placeMatters) throw error
      return true
    }
  })
  const found = []
  for (const [id, x, y, z] of ask('blocks', ids, distance, placeMatters.size > 0 ? null : count)) {
    if (found.length >= count) break
    const block = blockOf(id, new Vec3(x, y, z))
    if (!placeMatters.has(id) || predicate(block)) found.push(block)
  }
  return found
}

module.exports = { blockAt, blocksWhere, stateOf }
