// Prints in how many chunks of a save each block occurs, and how many of each creature it has: node save-sources.js SAVE

const fs = require('node:fs')
const path = require('node:path')
const { stateIdOf } = require('../world/minehive_world/vanilla/names')
const { blockStateById } = require('../world/minehive_world/terrain/block-states')
const { Regions } = require('../world/minehive_world/vanilla/regions')
const { openSave } = require('../world/minehive_world/vanilla/save')

/** @type {(part: string, namesIn: (chunk: any) => Iterable<string>) => Record<string, number>} */
function census(part, namesIn) {
  const folder = path.join(openSave(process.argv[2]).dimension, part)
  const regions = new Regions(folder, null)
  /** @type {Record<string, number>} */
  const counts = {}
  for (const [x, z] of fs.existsSync(folder) ? regions.list().flatMap(([x, z]) => regions.chunksIn(x, z)) : []) {
    for (const name of regions.read(x, z, namesIn) ?? []) counts[name] = (counts[name] ?? 0) + 1
  }
  return counts
}

const blocks = census('region', ({ Status, sections }) => {
  const entries = /full$/.test(Status) ? sections.flatMap((section) => section.block_states?.palette ?? []) : []
  return new Set(entries.map((entry) => blockStateById(stateIdOf(entry)).name))
})
const creatures = census('entities', ({ Entities = [] }) => Entities.map(({ id }) => id.replace('minecraft:', '')))
console.log(JSON.stringify({ blocks, creatures }))
