// The tiles that have arrived, pasted into sheets so that a frame draws few images.

const TILE = 16
export const SHEET = 256
/** 256 kB each. */
const MOST_SHEETS = 160

/** @typedef {{world: string, x: number, z: number, canvas: HTMLCanvasElement}} Sheet x and z are its first block's */

/** The one changed longest ago comes first.
 * @type {Map<string, Sheet>} */
const sheets = new Map()

/** @param {Api.Tile} tile */
export function addTile({ world, x, z, rgb }) {
  const [west, north] = [x, z].map((chunk) => Math.floor((chunk * TILE) / SHEET) * SHEET)
  const key = `${west},${north},${world}`
  const canvas =
    sheets.get(key)?.canvas ?? Object.assign(document.createElement('canvas'), { width: SHEET, height: SHEET })
  sheets.delete(key)
  sheets.set(key, { world, x: west, z: north, canvas })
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
