const { Vec3 } = require('vec3')
const { FACES } = require('../geometry')

/** The ids of the faces through which a ray that runs up each axis enters a box; the next id is the opposite face. */
const LOW_FACES = [4, 0, 2]

/**
 * @param {number[]} start
 * @param {number[]} span
 * @param {Box} box
 * @returns {{share: number, face: (typeof FACES)[number]} | null} where a line enters a box, as a share of its span
 */
function entryInto(start, span, box) {
  let [enters, leaves, face] = [-Infinity, 1, 0]
  for (let axis = 0; axis < 3; axis++) {
    const low = (box[axis] - start[axis]) / span[axis]
    const high = (box[axis + 3] - start[axis]) / span[axis]
    if (Math.min(low, high) > enters) [enters, face] = [Math.min(low, high), LOW_FACES[axis] + Number(span[axis] < 0)]
    leaves = Math.min(leaves, Math.max(low, high))
  }
  return enters <= leaves && leaves > 0 ? { share: enters, face: FACES[face] } : null
}

/**
 * The first block on a line.
 * @param {Terrain} terrain
 * @param {Vec3} from
 * @param {Vec3} to
 * @param {(block: BlockState) => Box[]} shapesOf
 */
function castRay(terrain, from, to, shapesOf = (block) => block.shapes) {
  const start = from.toArray()
  const span = to.minus(from).toArray()
  const cell = start.map(Math.floor)
  const crossings = span.map((length, axis) =>
    length === 0 ? Infinity : (cell[axis] + Number(length > 0) - start[axis]) / length,
  )
  for (;;) {
    const shapes = shapesOf(terrain.block(cell[0], cell[1], cell[2]))
    if (shapes.length > 0) {
      const local = start.map((value, axis) => value - cell[axis])
      const [hit] = shapes.flatMap((shape) => entryInto(local, span, shape) ?? []).sort((a, b) => a.share - b.share)
      if (hit) {
        const point = from.plus(to.minus(from).scaled(Math.max(0, hit.share)))
        return { position: new Vec3(cell[0], cell[1], cell[2]), face: hit.face, point }
      }
    }
    const axis = crossings.indexOf(Math.min(crossings[0], crossings[1], crossings[2]))
    if (crossings[axis] > 1) return null
    cell[axis] += Math.sign(span[axis])
    crossings[axis] += 1 / Math.abs(span[axis])
  }
}

module.exports = { castRay, entryInto }
