// Follows rays from the eye through the blocks, cell by cell.

const { blockColour } = require('./colours')
const { lookOf } = require('./looks')

const RANGE = 64
const FOG_FROM = 40
const GRAINS = 8
/** Further away, a block's grains are smaller than a pixel and would only be noise. */
const GRAIN_RANGE = 32
/** How bright the faces across x, y and z are. */
const SHADES = [0.68, 1, 0.84]
const UNDERSIDE = 0.55
const MURK_PER_BLOCK = 0.12
const WATER = blockColour('water')

class Tracer {
  /** The first thing that the last ray met. A block has a position, a creature none.
   * @type {Reports.Sighted | null} */
  met = null
  #terrain
  #figures
  #sky
  #eye
  // The ray that is being followed. They are fields because a picture has over 100,000 rays.
  #direction = [0, 0, 0]
  #cell = [0, 0, 0]
  #step = [0, 0, 0]
  #stride = new Float64Array(3)
  #border = new Float64Array(3)
  #sum = new Float64Array(3)
  #unpainted = 1
  #axis = 0

  /**
   * @param {Pick<Terrain, 'at'>} terrain
   * @param {import('./figures').Figure[]} figures
   * @param {import('./sky').Sky} sky
   * @param {number[]} eye
   */
  constructor(terrain, figures, sky, eye) {
    this.#terrain = terrain
    this.#figures = figures
    this.#sky = sky
    this.#eye = eye
  }

  /**
   * @param {number[]} direction of length 1
   * @returns {Float64Array} the colour, valid until the next call
   */
  trace(direction) {
    this.#start(direction)
    let figure = null
    let [end, figureAxis] = [RANGE, 0]
    for (const each of this.#figures) {
      const distance = this.#entry(each.box, 0, 0, 0)
      if (distance < end) [figure, end, figureAxis] = [each, distance, this.#axis]
    }
    this.#crossBlocks(end)
    if (figure && this.#unpainted > 0) {
      this.met = { name: figure.name, distance: end }
      this.#paint(figure.colour, SHADES[figureAxis] * this.#sky.light, 1, end)
    }
    if (this.#unpainted > 0) this.#paint(this.#sky.colour(direction), 1, 1, 0)
    return this.#sum
  }

  /** @param {number[]} direction */
  #start(direction) {
    this.#direction = direction
    this.#sum.fill(0)
    this.#unpainted = 1
    this.met = null
    for (let axis = 0; axis < 3; axis++) {
      direction[axis] ||= 1e-9
      const forwards = direction[axis] > 0
      this.#cell[axis] = Math.floor(this.#eye[axis])
      this.#step[axis] = forwards ? 1 : -1
      this.#stride[axis] = Math.abs(1 / direction[axis])
      this.#border[axis] = (this.#cell[axis] + (forwards ? 1 : 0) - this.#eye[axis]) / direction[axis]
    }
  }

  /** @param {number} end */
  #crossBlocks(end) {
    const cell = this.#cell
    const border = this.#border
    let before = null
    for (let distance = 0; distance < end && this.#unpainted > 0; ) {
      const state = this.#terrain.at(cell[0], cell[1], cell[2])
      if (!state.template) return
      const axis = border[0] < border[1] ? (border[0] < border[2] ? 0 : 2) : border[1] < border[2] ? 1 : 2
      // A body of water has one surface, not one for each block.
      if (!state.air && !(before?.water && state.name === 'water')) this.#drawBlock(state, end)
      if (state.water) this.#paint(WATER, 0.6 * this.#sky.light, (border[axis] - distance) * MURK_PER_BLOCK, distance)
      before = state
      distance = border[axis]
      border[axis] += this.#stride[axis]
      cell[axis] += this.#step[axis]
    }
  }

  /**
   * @param {State} state
   * @param {number} end
   */
  #drawBlock(state, end) {
    const [x, y, z] = this.#cell
    const look = lookOf(state)
    let colour = null
    let [nearest, brightness] = [end, 1]
    for (const box of look.boxes) {
      const distance = this.#entry(box, x, y, z)
      if (distance >= nearest) continue
      const axis = this.#axis
      const across = this.#within(axis === 0 ? 2 : 0, distance)
      const up = this.#within(axis === 1 ? 2 : 1, distance)
      const grain = grainAt(x * GRAINS + Math.floor(across * GRAINS), y * GRAINS + Math.floor(up * GRAINS), z)
      const found = look.pattern(across, up, grain, axis !== 1)
      if (!found) continue
      const shade = axis === 1 && this.#direction[1] > 0 ? UNDERSIDE : SHADES[axis]
      const texture = (grain - 0.5) * look.roughness * Math.max(0, 1 - distance / GRAIN_RANGE)
      brightness = (look.glows ? 1 : shade * this.#sky.light) * (1 + texture + (grainAt(x, y, z) - 0.5) * 0.08)
      colour = found
      nearest = distance
    }
    if (!colour) return
    this.met ??= { name: state.name, distance: nearest, position: { x, y, z } }
    this.#paint(colour, brightness, look.opacity, nearest)
  }

  /**
   * Where in its cell the ray is, from 0 to 1.
   * @param {number} axis
   * @param {number} distance
   */
  #within(axis, distance) {
    return this.#eye[axis] + this.#direction[axis] * distance - this.#cell[axis]
  }

  /**
   * How far away the ray enters a box that is moved by x, y and z, or Infinity. Notes the axis of that face.
   * @param {import('./looks').Box} box
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  #entry(box, x, y, z) {
    let enters = -Infinity
    let leaves = Infinity
    for (let axis = 0; axis < 3; axis++) {
      const shift = (axis === 0 ? x : axis === 1 ? y : z) - this.#eye[axis]
      const low = (box[axis] + shift) / this.#direction[axis]
      const high = (box[axis + 3] + shift) / this.#direction[axis]
      if (Math.min(low, high) > enters) this.#axis = axis
      enters = Math.max(enters, Math.min(low, high))
      leaves = Math.min(leaves, Math.max(low, high))
    }
    return enters >= 0 && enters <= leaves ? enters : Infinity
  }

  /**
   * Adds a layer behind what has been painted.
   * @param {Colour} colour
   * @param {number} brightness
   * @param {number} opacity
   * @param {number} distance
   */
  #paint(colour, brightness, opacity, distance) {
    const fog = Math.max(0, (distance - FOG_FROM) / (RANGE - FOG_FROM))
    const share = this.#unpainted * opacity
    for (let channel = 0; channel < 3; channel++) {
      this.#sum[channel] += share * (colour[channel] * brightness * (1 - fog) + this.#sky.horizon[channel] * fog)
    }
    this.#unpainted -= share
  }
}

/**
 * A number from 0 to 1 that looks random, and is always the same for one place.
 * @param {number} x
 * @param {number} y
 * @param {number} z
 */
function grainAt(x, y, z) {
  const mixed = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(z, 0x2c1b3c6d)
  return (Math.imul(mixed ^ (mixed >>> 15), 0x297a2d39) >>> 0) / 2 ** 32
}

module.exports = { RANGE, Tracer }
