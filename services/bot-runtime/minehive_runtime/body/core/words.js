// Pieces of result sentences.

/** @param {{x: number, y: number, z: number}} position */
function spot({ x, y, z }) {
  return [x, y, z].map(Math.floor).join(', ')
}

/** @param {Items} items */
function amounts(items) {
  const parts = Object.entries(items).map(([name, count]) => `${count} ${name}`)
  return parts.join(', ') || 'nothing'
}

/** @param {string[]} names */
function anyOf(names) {
  return names.length > 3 ? `${names.slice(0, 3).join(', ')} or the like` : names.join(' or ')
}

module.exports = { amounts, anyOf, spot }
