const { shareTime } = require('../../core/time-slices')
const { Policy } = require('../../motion/policy')
const { isHandiwork, isManMade, isOurTool } = require('../../world/structures/man-made')

/** @type {Query<'readSite'>} */
async function readSite(task, { cells, closely }) {
  const { body, terrain } = task
  const { rules, buildings } = new Policy(task)
  const isBuilt = closely ? isHandiwork : isManMade
  /** @type {{blocks: (string | null)[], built: number[], ours: number[], barred: Record<string, number[]>}} */
  const found = { blocks: [], built: [], ours: [], barred: {} }
  for (const [index, [x, y, z]] of cells.entries()) {
    const [cell, { text, template, air }] = [{ x, y, z }, terrain.at(x, y, z)]
    found.blocks.push(template && (air ? 'air' : text))
    if (isOurTool(task, cell)) found.ours.push(index)
    else if (isBuilt(terrain, buildings, cell)) found.built.push(index)
    // A claim may be a teammate's, and runs out.
    const rule = closely && !body.claims.siteHolder(cell) && rules.againstChanging(cell)
    if (rule) {
      found.barred[rule] ??= []
      found.barred[rule].push(index)
    }
    if (!air) await shareTime(task)
  }
  return found
}

module.exports = { queries: { readSite } }
