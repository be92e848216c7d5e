const { MIN_Y, data } = require('../game')
const { FACES } = require('../geometry')

const FULL_LIGHT = 15
const FURNACE_LIGHT = 13

/** @param {BlockState} block */
function glowOf({ name, properties }) {
  if (properties.lit === 'false') return 0
  return data.blocksByName[name].emitLight || (properties.lit === 'true' ? FURNACE_LIGHT : 0)
}

/**
 * The light at a block, found by walking from it to whatever shines. The sky's is given as at noon.
 * @param {Terrain} terrain
 * @param {Vec3} start whole numbers
 */
function lightAt(terrain, start) {
  const light = { sky: 0, block: 0 }
  const seen = new Set([0])
  let front = [start]
  for (let left = FULL_LIGHT; left > Math.min(light.sky, light.block); left--) {
    const next = []
    for (const place of front) {
      const block = terrain.blockAt(place)
      light.block = Math.max(light.block, glowOf(block) - (FULL_LIGHT - left))
      if (block.opaque || place.y < MIN_Y) continue
      if (light.sky < left && terrain.isUnderOpenSky(place)) light.sky = left
      for (const { step } of FACES) {
        const key = (place.x + step.x - start.x) * 1024 + (place.y + step.y - start.y) * 32 + place.z + step.z - start.z
        if (!seen.has(key) && seen.add(key)) next.push(place.plus(step))
      }
    }
    front = next
  }
  return light
}

module.exports = { lightAt }
