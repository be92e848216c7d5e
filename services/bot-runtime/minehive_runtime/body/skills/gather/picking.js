// Berries are picked with a click, which leaves the plant to bear again.

const { persist, takesEffect } = require('../../hands/effects')
const { emptyHand } = require('../../hands/holding')
const { clickStation } = require('../use/stations')
const { dropsAround } = require('./mining')

const BERRIES = /^(sweet_berry_bush|cave_vines(_plant)?)$/

/** @type {typeof import('./mining').mine} */
async function pick(task, block, onPicked = () => {}) {
  const isPicked = () => task.terrain.atPoint(block).unripe
  if (isPicked()) return null
  await emptyHand(task)
  const end = task.body.awareness.litter.witness.digs(block)
  const hasWorked = await persist(task, () => {
    clickStation(task, block)
    return takesEffect(task, isPicked)
  }).finally(end)
  if (!hasWorked) return null
  onPicked()
  return dropsAround(task, block)
}

module.exports = { BERRIES, pick }
