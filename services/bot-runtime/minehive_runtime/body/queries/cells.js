/**
 * Names the block in each cell: null if it is out of view, and unless `exact`, air if one could be put there.
 * @param {import('../core/task').Task} task
 * @param {{cells: [number, number, number][], exact?: boolean}} args
 */
async function cells(task, { cells, exact }) {
  const blocks = cells.map(([x, y, z]) => {
    const { name, template, air, plant, water } = task.terrain.at(x, y, z)
    if (!template) return null
    return air || (!exact && (plant || water)) ? 'air' : name
  })
  task.progress = () => ({ blocks })
  return `Looked at ${blocks.length} cells.`
}

module.exports = { cells }
