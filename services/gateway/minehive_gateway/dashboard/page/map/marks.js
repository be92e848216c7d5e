// What is marked on the land: coordinates, areas, sites, claims, chests and the user's own choice.

import { roundStep } from '../core/format.js'
import { blockAt } from './camera.js'
import { fill, INK, PAPER, stroke } from './pen.js'

const LEAST_GRID_PIXELS = 80
const LEAST_BOX_PIXELS = 6
/** A label is left out on a box that is narrower than this share of it. */
const LABELLED_SHARE = 0.2
const COLOURS = { claim: '#ffd24d', site: '#3b82e6', protected: '#e5484d', area: '#14d0e0', choice: '#ffffff' }
const CHEST = '#b9772e'

/**
 * @typedef {import('./pen.js').Pen} Pen
 * @typedef {import('./pen.js').Projection} Projection
 * @typedef {{kind: keyof typeof COLOURS, low: Api.Position, high: Api.Position, label?: string}} Box
 */

/**
 * Lines at round coordinates, with x along the top edge and z down the left one.
 * @type {(pen: Pen, at: Projection, camera: import('./camera.js').Camera, size: import('./camera.js').Size) => void}
 */
export function drawGrid(pen, at, camera, size) {
  const step = roundStep(LEAST_GRID_PIXELS / camera.zoom)
  const [first, last] = [blockAt(camera, size, 0, 0), blockAt(camera, size, size.width, size.height)]
  /** @type {(from: number, to: number) => number[]} */
  function lines(from, to) {
    const start = Math.floor(from / step) + 1
    return Array.from({ length: Math.floor(to / step) - start + 1 }, (_, index) => (start + index) * step)
  }
  const [xs, zs] = [lines(first.x, last.x), lines(first.z, last.z)]
  pen.beginPath()
  for (const x of xs) pen.rect(Math.round(at(x, 0)[0]), 0, 1, size.height)
  for (const z of zs) pen.rect(0, Math.round(at(0, z)[1]), size.width, 1)
  fill(pen, 'rgb(0 0 0 / 0.14)')
  for (const x of xs)
    if (at(x, 0)[0] > 50 && at(x, 0)[0] < size.width - 95) drawWords(pen, `x ${x}`, at(x, 0)[0] + 4, 14)
  for (const z of zs) if (at(0, z)[1] < size.height - 48) drawWords(pen, `z ${z}`, 5, at(0, z)[1] + 14)
}

/** @type {(pen: Pen, at: Projection, box: Box) => void} */
export function drawBox(pen, at, { kind, low, high, label }) {
  const [[left, top], [right, bottom]] = [at(low.x, low.z), at(high.x + 1, high.z + 1)]
  const rim = Math.max(1, (LEAST_BOX_PIXELS - Math.min(right - left, bottom - top)) / 2)
  pen.beginPath()
  pen.rect(left - rim, top - rim, right - left + 2 * rim, bottom - top + 2 * rim)
  fill(pen, `${COLOURS[kind]}40`)
  if (kind === 'choice' || kind === 'site') stroke(pen, kind === 'choice' ? INK : PAPER, 4)
  stroke(pen, COLOURS[kind], 2)
  if (!label) return
  const { width } = pen.measureText(label)
  if (right - left > width * LABELLED_SHARE) drawWords(pen, label, (left + right - width) / 2, bottom + 15)
}

/** @type {(pen: Pen, at: Projection, chest: Api.Position) => void} */
export function drawChest(pen, at, position) {
  const [x, y] = at(position.x + 0.5, position.z + 0.5)
  pen.beginPath()
  pen.roundRect(x - 5.5, y - 4.5, 11, 9, 2)
  stroke(pen, PAPER, 4)
  fill(pen, CHEST)
  pen.moveTo(x - 5.5, y - 1)
  pen.lineTo(x + 5.5, y - 1)
  stroke(pen, INK, 1.25)
}

/** @type {(pen: Pen, text: string, left: number, baseline: number) => void} */
function drawWords(pen, text, left, baseline) {
  Object.assign(pen, { strokeStyle: INK, lineWidth: 3, fillStyle: PAPER })
  pen.strokeText(text, left, baseline)
  pen.fillText(text, left, baseline)
}
