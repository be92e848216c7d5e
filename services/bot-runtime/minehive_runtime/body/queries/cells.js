/**
 * Names the block in each cell: air if one could be put there, and null if the cell is out of view.
 * @param {import('../task').Task} task
 * @param {{cells: [number, number, number][]}} args
 */
async function cells(task, { cells }) {
  const blocks = cells.map(([x, y, z]) => {
    const { name, template, air, plant, water } = task.terrain.at(x, y, z)
    if (!template) return null
    return air || plant || water ? 'air' : name
  })
  task.progress = () => ({ blocks })
  return `Looked at ${blocks.length} cells.`
}

module.exports = { cells }
