const { mix, rgb } = require('./colours')

const TICKS_PER_DAY = 24_000
/** Brighter than the game's nights, so that a model can still tell what is there. */
const NIGHT_LIGHT = 0.5
const [DAY, HAZE, NIGHT, DUSK, OVERCAST] = [0x6498f8, 0xbcd4fc, 0x0c1028, 0xf09050, 0x78808c].map(rgb)
const [SUN, MOON] = [0xfff8c8, 0xd8dce8].map(rgb)
/** @type {Record<string, Colour>} */
const SKYLESS = { the_nether: rgb(0x380c0c), the_end: rgb(0x181020) }

class Sky {
  /**
   * @param {number} timeOfDay in ticks from sunrise
   * @param {string} dimension
   * @param {boolean} raining
   */
  constructor(timeOfDay, dimension, raining) {
    const angle = (timeOfDay / TICKS_PER_DAY) * 2 * Math.PI
    this.sun = { x: Math.cos(angle), y: Math.sin(angle) }
    const day = Math.max(0, Math.min(1, 0.6 + this.sun.y * 3))
    const horizon = mix(mix(NIGHT, HAZE, day), DUSK, raining ? 0 : 0.8 - Math.abs(this.sun.y) * 4)
    const own = SKYLESS[dimension]
    this.zenith = own ?? mix(NIGHT, raining ? OVERCAST : DAY, day)
    this.horizon = own ?? (raining ? this.zenith : horizon)
    this.light = own ? 0.85 : NIGHT_LIGHT + (1 - NIGHT_LIGHT) * day
    this.isClear = !own && !raining
  }

  /** @param {number[]} direction of length 1 */
  colour([x, y, z]) {
    if (this.isClear && y > 0 && Math.abs(z) < 0.06 && Math.abs(x * this.sun.y - y * this.sun.x) < 0.06) {
      return x * this.sun.x + y * this.sun.y > 0 ? SUN : MOON
    }
    return mix(this.horizon, this.zenith, y * 2.5)
  }
}

exports.Sky = Sky
