const { PassThrough } = require('node:stream')
const { buffer } = require('node:stream/consumers')
const { PNG } = require('pngjs')
const { Vec3 } = require('vec3')
const { shareTime } = require('../../core/time-slices')
const { EYE_HEIGHT } = require('../../world/terrain/sight')
const { figuresAround } = require('./figures')
const { Sky } = require('./sky')
const { RANGE, Tracer } = require('./tracer')

// Even if it did not compress at all, this would be 520 kB in base64: half of what the bus takes.
const WIDTH = 480
const HEIGHT = 270
/** For a view of 90 degrees from side to side. */
const FOCUS = WIDTH / 2
const RAYS_AT_ONCE = 30
const NAMED_BLOCKS = 8

/** @type {Query<'drawView'>} */
async function drawView(task, { yaw = task.bot.entity.yaw, pitch = task.bot.entity.pitch }) {
  const { bot, terrain } = task
  const eye = bot.entity.position.offset(0, EYE_HEIGHT, 0)
  const rayAt = camera(yaw, pitch)
  const [x, y, z] = rayAt(0, 0)
  const mayBeSeen = (/** @type {Vec3} */ at) => at.distanceTo(eye) < RANGE && at.minus(eye).dot(new Vec3(x, y, z)) > -2
  const sky = new Sky(bot.time.timeOfDay ?? 0, bot.game.dimension, bot.isRaining)
  const tracer = new Tracer(terrain, figuresAround(bot, mayBeSeen), sky, eye.toArray())

  const pixels = new Uint8ClampedArray(WIDTH * HEIGHT * 3)
  /** @type {Map<string, number>} */
  const blocks = new Map()
  const creatures = new Set()
  for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
    if (pixel % RAYS_AT_ONCE === 0) await shareTime(task)
    const ray = rayAt((pixel % WIDTH) + 0.5 - WIDTH / 2, HEIGHT / 2 - Math.floor(pixel / WIDTH) - 0.5)
    pixels.set(tracer.trace(ray), pixel * 3)
    const { met } = tracer
    if (met?.position) blocks.set(met.name, (blocks.get(met.name) ?? 0) + 1)
    else if (met) creatures.add(met.name)
  }
  tracer.trace(rayAt(0, 0))
  const png = (await task.wait(encode(pixels))).toString('base64')
  const commonest = [...blocks].sort((a, b) => b[1] - a[1]).map(([name]) => name)
  return { png, middle: tracer.met, blocks: commonest.slice(0, NAMED_BLOCKS), creatures: [...creatures] }
}

/**
 * @param {number} yaw
 * @param {number} pitch
 * @returns {(right: number, up: number) => number[]} the direction of a pixel, counted from the middle
 */
function camera(yaw, pitch) {
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)]
  return (right, up) => {
    const length = Math.sqrt(right * right + up * up + FOCUS * FOCUS)
    const ahead = FOCUS * cosPitch - up * sinPitch
    return [
      (right * cosYaw - ahead * sinYaw) / length,
      (FOCUS * sinPitch + up * cosPitch) / length,
      (-right * sinYaw - ahead * cosYaw) / length,
    ]
  }
}

/**
 * Unfiltered, since pngjs filters on the event loop and only compresses beside it.
 * @param {Uint8ClampedArray} pixels
 */
function encode(pixels) {
  const format = /** @type {const} */ ({ colorType: 2, inputColorType: 2, inputHasAlpha: false, filterType: 0 })
  const png = new PNG({ width: WIDTH, height: HEIGHT, deflateStrategy: 0, ...format })
  png.data = Buffer.from(pixels.buffer)
  return buffer(png.pack().pipe(new PassThrough()))
}

module.exports = { queries: { drawView } }
