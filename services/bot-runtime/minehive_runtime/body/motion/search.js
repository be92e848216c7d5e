// The one path search, for walking and for building: A* over the moves, in slices that take turns with the other bots.

const { SLICE_MS, nextTurn } = require('../core/time-slices')
const { FULL_AIR, SPARE_AIR, canStay } = require('../world/breath')
const { Exits, startAt } = require('./exits')
const { MOVES } = require('./moves')

// @ts-expect-error: the package has no types for its heap on its own
const Heap = require('mineflayer-pathfinder/lib/heap')

/** Seconds that a second way to a cell must save. */
const WORTH_UPDATING = 0.05
const STUMBLE_SECONDS = 5

/**
 * @typedef {object} Quest
 * @property {(stop: Stop) => boolean} isEnd asked once of each cell, as the search gets to it
 * @property {(stop: Stop) => number} heuristic seconds
 * @property {(stride: Stride) => boolean} allows
 * @property {number} cells how many it may look at
 * @property {Set<number>} [stumbles] keys of cells that the bot failed to get into
 */

/** @param {Stop | Stride} end */
function pathTo(end) {
  const path = []
  for (let stop = end; 'from' in stop; stop = stop.from) path.push(stop)
  return path.reverse()
}

/**
 * @param {Policy} policy
 * @param {Point} start
 * @param {Quest} quest
 * @returns {Promise<Stride[] | null | undefined>} null if there is no such path; undefined if the search drowned
 */
function search(policy, start, quest) {
  return policy.task.stopwatch.time('searching', () => explore(policy, start, quest))
}

/** @type {typeof search} */
async function explore(policy, start, { isEnd, heuristic, allows, cells, stumbles }) {
  const { task, terrain } = policy
  const moves = (policy.moves ?? MOVES).filter((move) => move.isPossible?.(policy) ?? true)
  const open = new Heap()
  open.push({ stop: startAt(start, policy), f: 0 })
  /** @type {Map<number, number>} seconds to each cell; -Infinity once it has been looked at */
  const quickest = new Map()
  /** @type {Map<number, number>} the air with which a cell under water was looked at */
  const airs = new Map()
  for (let sliceEnd = 0; !open.isEmpty(); ) {
    if (performance.now() > sliceEnd) {
      await task.wait(nextTurn())
      sliceEnd = performance.now() + SLICE_MS
    }
    /** @type {Stop} */
    const stop = open.pop().stop
    if (stop.seconds > (quickest.get(stop.key) ?? 0)) continue
    // A bot that stayed in a doorway could not shut the door.
    if (!terrain.atPoint(stop).door && isEnd(stop) && canStay(terrain, stop)) return pathTo(stop)
    if (cells-- <= 0) return undefined
    quickest.set(stop.key, -Infinity)
    if (stop.air < FULL_AIR) airs.set(stop.key, stop.air)
    const exits = new Exits(stop, policy)
    for (const move of moves) exits.tryMove(move)
    for (const stride of exits.strides) {
      if (stumbles?.has(stride.key)) stride.seconds += STUMBLE_SECONDS
      // The way on from a pocket of air may lead through the water that led to it.
      if (stride.airUsed > 0 && stride.air > (airs.get(stride.key) ?? FULL_AIR) + SPARE_AIR) {
        airs.delete(stride.key)
        quickest.delete(stride.key)
      }
      if (stride.seconds + WORTH_UPDATING >= (quickest.get(stride.key) ?? Infinity) || !allows(stride)) continue
      quickest.set(stride.key, stride.seconds)
      open.push({ stop: stride, f: stride.seconds + heuristic(stride) })
    }
  }
  return null
}

module.exports = { pathTo, search }
