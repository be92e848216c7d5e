// How much of what a furnace holds is the swarm's. Players may add and take at any time, and the flame does too.

const { TICKS_PER_ITEM } = require('../../core/constants.json')

/** So long after a load was done, anything else in the furnace means that somebody has been using it since. */
const FORSAKEN_TICKS = 6000

/**
 * @typedef {import('./record').Load} Load
 * @typedef {({name: string, count: number} | null)[]} Slots input, fuel and output
 */

/** @type {(stack: Slots[number], name: string | null) => number} */
const countOf = (stack, name) => (stack && stack.name === name ? stack.count : 0)

/**
 * @param {Load | null} load
 * @param {Slots} slots
 * @returns {number[]} how many of the items in each slot are the swarm's. Its own went in first, and come out first.
 */
function shareOf(load, [input, fuel, output]) {
  if (!load) return [0, 0, 0]
  const ready = Math.min(countOf(output, load.result), load.count)
  const waiting = Math.min(countOf(input, load.item), load.count - ready, load.waiting)
  return [waiting, Math.min(countOf(fuel, load.fuel), load.fuel_count), ready]
}

/** @type {(load: Load | null, slots: Slots) => boolean} */
const holdsOthers = (load, slots) => shareOf(load, slots).some((ours, slot) => (slots[slot]?.count ?? 0) > ours)

/**
 * @param {Load} load as of the last look
 * @param {Slots} slots
 * @param {number} seenBurnt how many of its fuel were seen to go since
 * @returns {Load} as of now
 */
function followed(load, slots, seenBurnt = 0) {
  const [waiting, , ready] = shareOf(load, slots)
  const now = { ...load, waiting, count: waiting + ready }
  if (load.fuel === 'lava_bucket' && load.fuel_count > 0 && slots[1]?.name === 'bucket') {
    return { ...now, fuel: 'bucket', fuel_ticks: 0 }
  }
  const present = countOf(slots[1], load.fuel)
  // A player has added some, which hides how much of the swarm's has burnt.
  if (present > load.fuel_count) return { ...now, fuel_count: 0 }
  // The first of the items that are done since may have been nearly so.
  const ticks = Math.max(0, load.waiting - waiting - 1) * TICKS_PER_ITEM
  const burnt = Math.max(seenBurnt, load.fuel_ticks && Math.floor(ticks / load.fuel_ticks))
  return { ...now, fuel_count: Math.max(0, Math.min(load.fuel_count - burnt, present)) }
}

/**
 * @param {Load | null | undefined} load as it was recorded
 * @param {Slots} slots
 * @param {number} ageTicks of the record
 * @returns {Load | null} what of it a bot finds on opening the furnace
 */
function found(load, slots, ageTicks) {
  if (!load) return null
  const now = followed(load, slots)
  const isForsaken = ageTicks > load.waiting * TICKS_PER_ITEM + FORSAKEN_TICKS
  return isForsaken && holdsOthers(now, slots) ? null : now
}

module.exports = { TICKS_PER_ITEM, followed, found, holdsOthers, shareOf }
