const { createNoise2D } = require('simplex-noise')
const { randomFor } = require('./random')

/** @type {(seed: string, name: string, size: number) => (x: number, z: number) => number} from -1 to 1 */
function noiseMap(seed, name, size) {
  const random = randomFor(seed, name)
  const map = createNoise2D(random)
  // Simplex noise is zero at its origin, which would make every seed alike there.
  const [shiftX, shiftZ] = [random() * 256, random() * 256]
  return (x, z) => map(x / size + shiftX, z / size + shiftZ)
}

module.exports = { noiseMap }
