// Bone meal on a tall flower, which drops another and stays as it is.

const { takesEffect } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { againstWild } = require('../../senses/survey/sources')
const { contentOf, watchDrops } = require('../../world/items/drops')
const { lineTo, middleOf } = require('../../world/terrain/sight')
const { fetchDrops } = require('../gather/fetch-drops')
const { repeat, requireItem } = require('./repeating')
const { clickStation } = require('./stations')
const { reachWorksite } = require('./worksites')

/** @type {Skill<'propagate', {enough: number}>} */
function propagate(task, { near, ...job }) {
  const { bot, terrain } = task
  /** @type {import('./worksites').Worksite} */
  const site = {
    names: [job.item],
    isReady: () => true,
    against: againstWild,
    suits: (cell, flower) => lineTo(terrain, cell, flower)?.length === 0,
    apart: 3,
  }
  async function once() {
    requireItem(task, 'bone_meal')
    const flower = await reachWorksite(task, site, near)
    await hold(task, 'bone_meal')
    const drops = watchDrops(bot, () => middleOf(flower), 1.1)
    clickStation(task, flower)
    await takesEffect(task, () => drops.seen.some(contentOf), 1).finally(drops.close)
    await fetchDrops(task, drops.seen)
  }
  task.keep.add('bone_meal')
  return repeat(task, job, { once })
}

module.exports = { skills: { propagate } }
