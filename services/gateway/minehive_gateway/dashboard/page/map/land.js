// The tiles that have arrived, pasted into sheets so that a frame draws few images.

const TILE = 16
export const SHEET = 256
/** 430 kB each. */
const MOST_SHEETS = 160

/** @typedef {{world: string, x: number, z: number, canvas: HTMLCanvasElement, heights: Map<string, string>}} Sheet
 * x and z are its first block's, and `heights` are by chunk, as they came */

/** The one changed longest ago comes first.
 * @type {Map<string, Sheet>} */
const sheets = new Map()

/** @param {Api.Tile} tile */
export function addTile({ world, x, z, rgb, heights }) {
  const { west, north, key } = sheetAt(world, x * TILE, z * TILE)
  const known = sheets.get(key)?.heights ?? new Map()
  const canvas =
    sheets.get(key)?.canvas ?? Object.assign(document.createElement('canvas'), { width: SHEET, height: SHEET })
  sheets.delete(key)
  sheets.set(key, { world, x: west, z: north, canvas, heights: known.set(`${x},${z}`, heights) })
  if (sheets.size > MOST_SHEETS) sheets.delete(sheets.keys().next().value ?? key)

  const [bytes, image] = [atob(rgb), new ImageData(TILE, TILE)]
  image.data.fill(255)
  for (let index = 0; index < bytes.length; index++) image.data[index + Math.floor(index / 3)] = bytes.charCodeAt(index)
  canvas.getContext('2d')?.putImageData(image, x * TILE - west, z * TILE - north)
}

/** @param {string} world */
export function sheetsOf(world) {
  return [...sheets.values()].filter((sheet) => sheet.world === world)
}

/**
 * The y of the ground under any trees, if a bot has seen it.
 * @type {(world: string, x: number, z: number) => number | undefined}
 */
export function groundAt(world, x, z) {
  const packed = sheets.get(sheetAt(world, x, z).key)?.heights.get(`${x >> 4},${z >> 4}`)
  if (!packed) return undefined
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0))
  return new DataView(bytes.buffer).getInt16(((z & 15) * TILE + (x & 15)) * 2, true)
}

/** @type {(world: string, x: number, z: number) => {west: number, north: number, key: string}} */
function sheetAt(world, x, z) {
  const [west, north] = [x, z].map((block) => Math.floor(block / SHEET) * SHEET)
  return { west, north, key: `${west},${north},${world}` }
}
