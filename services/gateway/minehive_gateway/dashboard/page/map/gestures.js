// Moving the map by mouse, finger and keyboard.

import { panned, zoomed } from './camera.js'

export const ZOOM_STEP = 1.5
const KEY_PIXELS = 60
const CLICK_PIXELS = 5

/** @typedef {import('./camera.js').Camera} Camera */

/** @type {Record<string, (camera: Camera) => Camera>} */
const KEYS = {
  ArrowLeft: (camera) => panned(camera, -KEY_PIXELS, 0),
  ArrowRight: (camera) => panned(camera, KEY_PIXELS, 0),
  ArrowUp: (camera) => panned(camera, 0, -KEY_PIXELS),
  ArrowDown: (camera) => panned(camera, 0, KEY_PIXELS),
  '+': (camera) => zoomed(camera, ZOOM_STEP),
  '=': (camera) => zoomed(camera, ZOOM_STEP),
  '-': (camera) => zoomed(camera, 1 / ZOOM_STEP),
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(change: (camera: Camera) => Camera) => void} move
 * @param {(x: number, y: number) => void} click
 * @param {(spot?: [number, number]) => void} hover
 */
export function followGestures(canvas, move, click, hover) {
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map()
  let travelled = 0

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId)
    if (fingers.size === 0) travelled = 0
    fingers.set(event.pointerId, event)
  }
  canvas.onpointermove = (event) => {
    const before = fingers.get(event.pointerId)
    if (!before) return hover([event.offsetX, event.offsetY])
    fingers.set(event.pointerId, event)
    travelled += distance(before, event)
    if (travelled < CLICK_PIXELS) return
    const other = [...fingers.values()].find((finger) => finger !== event)
    if (other) move((camera) => zoomed(camera, (distance(event, other) + 1) / (distance(before, other) + 1)))
    else move((camera) => panned(camera, before.clientX - event.clientX, before.clientY - event.clientY))
  }
  canvas.onpointerup = (event) => {
    if (fingers.delete(event.pointerId) && travelled < CLICK_PIXELS) click(event.offsetX, event.offsetY)
  }
  canvas.onpointercancel = (event) => fingers.delete(event.pointerId)
  canvas.onpointerleave = () => hover()
  canvas.onwheel = (event) => {
    // Until the map is chosen, the wheel scrolls the page. A touchpad's pinch comes with Ctrl.
    if (document.activeElement !== canvas && !event.ctrlKey) return
    event.preventDefault()
    const [right, down] = [event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2]
    move((camera) => zoomed(camera, ZOOM_STEP ** -Math.max(-1, Math.min(event.deltaY / 100, 1)), right, down))
  }
  canvas.onkeydown = (event) => {
    if (event.key === 'Enter') click(canvas.clientWidth / 2, canvas.clientHeight / 2)
    if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    move(KEYS[event.key])
  }
}

/** @type {(one: PointerEvent, other: PointerEvent) => number} */
function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY)
}
