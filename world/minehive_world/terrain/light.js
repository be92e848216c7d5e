const { MIN_Y } = require('../game')
const { FACES } = require('../geometry')

const FULL_LIGHT = 15

/** @type {(terrain: Terrain, from: Vec3, to: Vec3) => boolean} by steps that each bring it nearer */
function shinesStraight(terrain, from, to) {
  const [place, end] = [from.toArray(), to.toArray()]
  for (let left = from.manhattanDistanceTo(to); left > 1; left--) {
    const axis = [1, 0, 2].find((axis) => {
      const [x, y, z] = place.with(axis, place[axis] + Math.sign(end[axis] - place[axis]))
      return place[axis] !== end[axis] && !terrain.block(x, y, z).opaque
    })
    if (axis === undefined) return false
    place[axis] += Math.sign(end[axis] - place[axis])
  }
  return true
}

/**
 * Walks outwards from a block, and returns the most light that reaches it.
 * @param {Terrain} terrain
 * @param {Vec3} start
 * @param {(place: Vec3) => number} glowAt
 */
function gather(terrain, start, glowAt, least = 0) {
  let light = least
  const seen = new Set([0])
  let front = [start]
  for (let steps = 0; FULL_LIGHT - steps > light; steps++) {
    const next = []
    for (const place of front) {
      // Generating a chunk only to see its light would stall the tick.
      if (steps > 0 && !terrain.isLoaded(place)) continue
      light = Math.max(light, glowAt(place) - steps)
      if (light === FULL_LIGHT - steps) return light
      if (terrain.blockAt(place).opaque || place.y < MIN_Y) continue
      for (const { step } of FACES) {
        const key = (place.x + step.x - start.x) * 1024 + (place.y + step.y - start.y) * 32 + place.z + step.z - start.z
        if (!seen.has(key) && seen.add(key)) next.push(place.plus(step))
      }
    }
    front = next
  }
  return light
}

/** @type {(terrain: Terrain, start: Vec3) => number} from torches, lava and the like; `start` in whole numbers */
function blockLightAt(terrain, start) {
  // The walk is dear, and most places have either no lamp in range or a clear way to the brightest.
  const lamp = terrain.brightestLampFor(start)
  if (!lamp) return 0
  if (!terrain.blockAt(start).opaque && shinesStraight(terrain, start, lamp.position)) return lamp.light
  return gather(terrain, start, (place) => terrain.blockAt(place).glow)
}

/** @type {(terrain: Terrain, start: Vec3, steps: number) => boolean} if it could go through rock */
function isNearSky(terrain, start, steps) {
  const column = start.clone()
  for (column.x = start.x - steps; column.x <= start.x + steps; column.x++) {
    const left = steps - Math.abs(column.x - start.x)
    for (column.z = start.z - left; column.z <= start.z + left; column.z++) {
      const rise = left - Math.abs(column.z - start.z)
      if (terrain.isLoaded(column) && terrain.roofAt(column.x, column.z) < start.y + rise) return true
    }
  }
  return false
}

/**
 * The sky's light as at noon.
 * @param {Terrain} terrain
 * @param {Vec3} start
 * @param {number} least what to answer if there is no more, which shortens the walk
 */
function skyLightAt(terrain, start, least = 0) {
  if (!terrain.dimension.hasSky) return least
  if (terrain.isUnderOpenSky(start)) return FULL_LIGHT
  if (!isNearSky(terrain, start, FULL_LIGHT - 1 - least)) return least
  return gather(terrain, start, (place) => (terrain.isUnderOpenSky(place) ? FULL_LIGHT : 0), least)
}

/** @type {(terrain: Terrain, start: Vec3) => {sky: number, block: number}} */
const lightAt = (terrain, start) => ({ sky: skyLightAt(terrain, start), block: blockLightAt(terrain, start) })

/** @type {(world: World, start: Vec3) => number} at this hour and in this weather */
const brightnessAt = ({ terrain, sky }, start) =>
  Math.max(blockLightAt(terrain, start), skyLightAt(terrain, start) - sky.darkness)

module.exports = { lightAt, blockLightAt, skyLightAt, brightnessAt }
