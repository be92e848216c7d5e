// Draws one frame of the map.

import { colourOf } from '../core/colours.js'
import { plural, roundStep } from '../core/format.js'
import { onScreen } from './camera.js'
import { SHEET, sheetsOf } from './land.js'
import { drawBox, drawChest, drawGrid } from './marks.js'
import { drawTag, fill, INK, PAPER, stroke, TAG_HEIGHT, tagWidth } from './pen.js'

/** The page shows through, which calms the land and lets it follow the theme. */
const LAND_OPACITY = 0.8
const FIGURE_WIDTH = 16
const MOST_LABELS = 24

/**
 * @typedef {import('./pen.js').Pen} Pen
 * @typedef {import('./pen.js').Projection} Projection
 * @typedef {{world: string, bots: Api.Figure[], players: Api.Figure[], pointer: string}} Figures
 * @typedef {Figures & import('./landmarks.js').Landmarks} Picture
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import('./camera.js').Camera} camera
 * @param {import('./camera.js').Size} size
 * @param {Picture} picture its first bot is on top, and always has a label
 */
export function drawMap(canvas, camera, size, { world, bots, players, boxes, chests, pointer }) {
  const [width, height] = [size.width, size.height].map((side) => Math.round(side * devicePixelRatio))
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
  const pen = /** @type {Pen} */ (canvas.getContext('2d'))
  /** @type {Projection} */
  const at = (x, z) => onScreen(camera, size, x, z)
  pen.resetTransform()
  pen.clearRect(0, 0, width, height)
  drawLand(pen, at, world, camera.zoom < 1)
  pen.scale(devicePixelRatio, devicePixelRatio)
  Object.assign(pen, { lineJoin: 'round', lineCap: 'round', font: '600 11px Inter, system-ui, sans-serif' })
  drawGrid(pen, at, camera, size)
  for (const box of boxes) drawBox(pen, at, box)
  for (const { position } of chests) drawChest(pen, at, position)
  for (const bot of bots) drawPath(pen, at, bot)
  for (const player of players) drawPlayer(pen, at, player)
  for (const bot of bots.toReversed()) drawBot(pen, at, bot)
  drawLabels(pen, at, size, [...bots.slice(0, 1), ...players, ...bots.slice(1)])
  if (world) drawScale(pen, camera, size)
  if (pointer) drawTag(pen, pointer, size.width - tagWidth(pen, pointer) - 10, size.height - 19)
}

/**
 * On whole device pixels, or seams would show between the sheets.
 * @type {(pen: Pen, at: Projection, world: string, isShrunk: boolean) => void}
 */
function drawLand(pen, at, world, isShrunk) {
  Object.assign(pen, { imageSmoothingEnabled: isShrunk, globalAlpha: LAND_OPACITY })
  for (const { x, z, canvas } of sheetsOf(world)) {
    const corners = [...at(x, z), ...at(x + SHEET, z + SHEET)]
    const [left, top, right, bottom] = corners.map((edge) => Math.round(edge * devicePixelRatio))
    pen.drawImage(canvas, left, top, right - left, bottom - top)
  }
  pen.globalAlpha = 1
}

/** @type {(pen: Pen, at: Projection, bot: Api.Figure) => void} */
function drawPath(pen, at, { name, position, path }) {
  if (path.length === 0) return
  pen.beginPath()
  pen.moveTo(...at(position.x, position.z))
  for (const [x, z] of path) pen.lineTo(...at(x + 0.5, z + 0.5))
  stroke(pen, 'rgb(255 255 255 / 0.85)', 4.5)
  stroke(pen, colourOf(name), 2.5)
}

/** @type {(pen: Pen, at: Projection, player: Api.Figure) => void} */
function drawPlayer(pen, at, { position }) {
  const [x, y] = at(position.x, position.z)
  pen.beginPath()
  pen.roundRect(x - 5.5, y - 5.5, 11, 11, 2)
  fill(pen, PAPER)
  stroke(pen, INK, 2.5)
}

/**
 * A drop whose tip points the way that the bot faces.
 * @type {(pen: Pen, at: Projection, bot: Api.Figure) => void}
 */
function drawBot(pen, at, { name, position, yaw }) {
  const [[x, y], facing] = [at(position.x, position.z), -yaw - Math.PI / 2]
  pen.beginPath()
  pen.arc(x, y, 7, facing + 0.9, facing - 0.9)
  pen.lineTo(x + 11.5 * Math.cos(facing), y + 11.5 * Math.sin(facing))
  pen.closePath()
  stroke(pen, 'rgb(0 0 0 / 0.25)', 5)
  fill(pen, colourOf(name))
  stroke(pen, PAPER, 2)
}

/**
 * Each takes the first free side of its figure, and is left out where it would cover a figure or another label.
 * @type {(pen: Pen, at: Projection, size: import('./camera.js').Size, figures: Api.Figure[]) => void}
 */
function drawLabels(pen, at, size, figures) {
  const spots = figures
    .map(({ name, position }) => ({ name, spot: at(position.x, position.z) }))
    .filter(({ spot: [x, y] }) => x > 0 && y > 0 && x < size.width && y < size.height)
  const taken = spots.map(({ spot: [x, y] }) => ({ x, y, width: FIGURE_WIDTH }))
  for (const [index, { name, spot }] of spots.slice(0, MOST_LABELS).entries()) {
    const width = tagWidth(pen, name)
    const aside = width / 2 + 13
    const sides = [
      [0, -22],
      [aside, 0],
      [-aside, 0],
      [0, 22],
    ].map(([right, down]) => ({ x: spot[0] + right, y: spot[1] + down, width }))
    const isFree = (/** @type {(typeof taken)[0]} */ { x, y }) =>
      taken.every((other) => Math.abs(other.x - x) > (other.width + width) / 2 || Math.abs(other.y - y) > TAG_HEIGHT)
    const label = sides.find(isFree) ?? (index === 0 && sides[0])
    if (!label) continue
    taken.push(label)
    drawTag(pen, name, label.x - width / 2, label.y, width)
  }
}

/** @type {(pen: Pen, camera: import('./camera.js').Camera, size: import('./camera.js').Size) => void} */
function drawScale(pen, { zoom }, { height }) {
  const blocks = roundStep(40 / zoom)
  const text = plural(blocks, 'block')
  const start = 22 + pen.measureText(text).width + 4
  drawTag(pen, text, 10, height - 19, start + blocks * zoom - 2)
  pen.beginPath()
  pen.moveTo(start, height - 19)
  pen.lineTo(start + blocks * zoom, height - 19)
  stroke(pen, PAPER, 2)
}
