/** @type {Query<'cells'>} */
async function cells(task, { cells, exact }) {
  const blocks = cells.map(([x, y, z]) => {
    const { name, template, air, plant, water } = task.terrain.at(x, y, z)
    if (!template) return null
    return air || (!exact && (plant || water)) ? 'air' : name
  })
  return { blocks }
}

module.exports = { queries: { cells } }
