// Which part of the world the map shows.

const [LEAST_ZOOM, MOST_ZOOM] = [0.002, 32]
const CLOSEST_FIT = 7
const FIT_MARGIN_PIXELS = 70

/**
 * @typedef {{x: number, z: number, zoom: number}} Camera the block in the middle, and pixels per block
 * @typedef {{width: number, height: number}} Size
 */

/** @param {number} zoom */
const held = (zoom) => Math.max(LEAST_ZOOM, Math.min(zoom, MOST_ZOOM))

/**
 * Shows all the points. It stays as it is while it still does that well, so that the land does not swim.
 * @param {Camera} camera
 * @param {{x: number, z: number}[]} points
 * @param {Size} size
 * @returns {Camera}
 */
export function framing(camera, points, { width, height }) {
  if (points.length === 0) return camera
  const [xs, zs] = [points.map(({ x }) => x), points.map(({ z }) => z)]
  const [west, east, north, south] = [Math.min(...xs), Math.max(...xs), Math.min(...zs), Math.max(...zs)]
  const [across, down] = [width, height].map((side) => Math.max(side - 2 * FIT_MARGIN_PIXELS, side / 2))
  const zoom = held(Math.min(CLOSEST_FIT, across / (east - west), down / (south - north)))
  const isInside = (/** @type {{x: number, z: number}} */ { x, z }) =>
    Math.abs(x - camera.x) * camera.zoom < width * 0.42 && Math.abs(z - camera.z) * camera.zoom < height * 0.42
  if (camera.zoom > zoom / 2 && points.every(isInside)) return camera
  return { x: (west + east) / 2, z: (north + south) / 2, zoom }
}

/** @type {(camera: Camera, right: number, down: number) => Camera} */
export function panned({ x, z, zoom }, right, down) {
  return { x: x + right / zoom, z: z + down / zoom, zoom }
}

/**
 * The spot that lies `right` and `down` of the middle stays where it is.
 * @type {(camera: Camera, factor: number, right?: number, down?: number) => Camera}
 */
export function zoomed(camera, factor, right = 0, down = 0) {
  return panned({ ...panned(camera, right, down), zoom: held(camera.zoom * factor) }, -right, -down)
}

/** @type {(camera: Camera, size: Size, x: number, z: number) => [number, number]} */
export function onScreen(camera, { width, height }, x, z) {
  return [width / 2 + (x - camera.x) * camera.zoom, height / 2 + (z - camera.z) * camera.zoom]
}

/** @type {(camera: Camera, size: Size, left: number, top: number) => {x: number, z: number}} */
export function blockAt(camera, { width, height }, left, top) {
  const { x, z } = panned(camera, left - width / 2, top - height / 2)
  return { x: Math.floor(x), z: Math.floor(z) }
}
