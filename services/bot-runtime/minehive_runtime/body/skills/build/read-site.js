const { shareTime } = require('../../core/time-slices')
const { Policy } = require('../../motion/policy')
const { isHandiwork, isManMade, isOurTool } = require('../../world/structures/man-made')
const { KeptLand } = require('./kept-land')

/** @type {Query<'readSite'>} */
async function readSite(task, { cells, closely, heeds_keeping }) {
  const { body, terrain } = task
  const { rules, buildings } = new Policy(task)
  const keptLand = heeds_keeping ? new KeptLand(task, buildings) : null
  const isBuilt = closely ? isHandiwork : isManMade
  /** @typedef {Record<string, number[]>} ByReason */
  /** @type {{blocks: (string | null)[], built: number[], ours: number[], barred: ByReason, kept: ByReason, tenanted: number[]}} */
  const found = { blocks: [], built: [], ours: [], barred: {}, kept: {}, tenanted: [] }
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
    const why = template && keptLand?.why(cell)
    if (why) {
      found.kept[why] ??= []
      found.kept[why].push(index)
    }
    if (keptLand?.isTenanted(cell)) found.tenanted.push(index)
    if (!air || keptLand) await shareTime(task)
  }
  return found
}

module.exports = { queries: { readSite } }
