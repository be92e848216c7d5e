/** @type {(a: Args.Box, b: Args.Box, gap?: number) => boolean} */
function overlap(a, b, gap = 0) {
  return (
    a.low.x <= b.high.x + gap &&
    b.low.x <= a.high.x + gap &&
    a.low.z <= b.high.z + gap &&
    b.low.z <= a.high.z + gap &&
    a.low.y <= b.high.y + gap &&
    b.low.y <= a.high.y + gap
  )
}

/** Reads blocks and keeps the box around them. What was concluded from them holds until a block in that box changes. */
class Probe {
  low = { x: Infinity, y: Infinity, z: Infinity }
  high = { x: -Infinity, y: -Infinity, z: -Infinity }
  #terrain

  /** @param {Terrain} terrain */
  constructor(terrain) {
    this.#terrain = terrain
  }

  /** @type {(x: number, y: number, z: number) => State} */
  at(x, y, z) {
    const { low, high } = this
    if (x < low.x) low.x = x
    if (x > high.x) high.x = x
    if (y < low.y) low.y = y
    if (y > high.y) high.y = y
    if (z < low.z) low.z = z
    if (z > high.z) high.z = z
    return this.#terrain.at(x, y, z)
  }

  /** @type {(x: number, y: number, z: number) => boolean} */
  isSolid(x, y, z) {
    return this.at(x, y, z).solid
  }

  /**
   * @param {Point} from
   * @param {Point} step
   * @param {number} most
   * @returns {number} the steps to the first solid block; 0 if that is more than `most`
   */
  stepsToSolid({ x, y, z }, step, most) {
    for (let n = 1; n <= most; n++) if (this.isSolid(x + n * step.x, y + n * step.y, z + n * step.z)) return n
    return 0
  }
}

exports.Probe = Probe
exports.overlap = overlap
