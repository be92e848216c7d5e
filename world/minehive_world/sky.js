const { roll } = require('./chance')

const DAY_TICKS = 24_000
/** How many ticks each spell of weather lasts, at least and at most. */
const SPELLS = { clear: [12_000, 180_000], rain: [12_000, 24_000], thunder: [3600, 15_600] }

/** @typedef {keyof typeof SPELLS} Weather */

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value))

/** The time of day and the weather. */
class Sky {
  /** Ticks since the first sunrise. */
  time = 0
  /** @type {Weather} */
  weather = 'clear'
  weatherTicks = roll(SPELLS.clear[0], SPELLS.clear[1])
  // These two follow the weather from 0 to 1 in five seconds.
  rain = 0
  thunder = 0

  /** @param {Weather} weather */
  setWeather(weather, ticks = roll(SPELLS[weather][0], SPELLS[weather][1])) {
    this.weather = weather
    this.weatherTicks = ticks
  }

  /** @param {{doDaylightCycle: boolean, doWeatherCycle: boolean}} rules */
  tick({ doDaylightCycle, doWeatherCycle }) {
    if (doDaylightCycle) this.time++
    if (doWeatherCycle && --this.weatherTicks <= 0) {
      this.setWeather(this.weather !== 'clear' ? 'clear' : roll(1, 10) === 1 ? 'thunder' : 'rain')
    }
    this.rain = clamp(this.rain + (this.weather === 'clear' ? -0.01 : 0.01), 0, 1)
    this.thunder = clamp(this.thunder + (this.weather === 'thunder' ? 0.01 : -0.01), 0, 1)
  }

  get isRaining() {
    return this.rain > 0.2
  }

  /** How many levels of sky light are missing: 0 at a clear noon, 11 at night. */
  get darkness() {
    const turn = (this.time / DAY_TICKS + 0.75) % 1
    const sunAngle = ((turn * 2 + 0.5 - Math.cos(turn * Math.PI) / 2) / 3) * 2 * Math.PI
    const sun = 0.5 + 2 * clamp(Math.cos(sunAngle), -0.25, 0.25)
    return Math.floor((1 - sun * (1 - (this.rain * 5) / 16) * (1 - (this.thunder * this.rain * 5) / 16)) * 11)
  }

  /** From 1 at full moon, as on the first night, to 0 four nights later. */
  get moonlight() {
    return Math.abs((Math.floor(this.time / DAY_TICKS) % 8) - 4) / 4
  }

  get isDay() {
    return this.darkness < 4
  }
}

exports.Sky = Sky
exports.DAY_TICKS = DAY_TICKS
