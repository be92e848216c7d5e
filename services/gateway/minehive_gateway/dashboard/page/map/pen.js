// Strokes, fills and tags, as every layer of the map draws them.

export const [INK, PAPER] = ['rgb(24 24 22 / 0.82)', '#fff']
export const TAG_HEIGHT = 18

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {(x: number, z: number) => [number, number]} Projection
 */

/** @type {(pen: Pen, colour: string, width: number) => void} */
export function stroke(pen, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width })
  pen.stroke()
}

/** @type {(pen: Pen, colour: string) => void} */
export function fill(pen, colour) {
  pen.fillStyle = colour
  pen.fill()
}

/** @type {(pen: Pen, text: string) => number} */
export function tagWidth(pen, text) {
  return pen.measureText(text).width + 12
}

/** @type {(pen: Pen, text: string, left: number, middle: number, width?: number) => void} */
export function drawTag(pen, text, left, middle, width = tagWidth(pen, text)) {
  pen.beginPath()
  pen.roundRect(left, middle - TAG_HEIGHT / 2, width, TAG_HEIGHT, 5)
  fill(pen, INK)
  pen.fillStyle = PAPER
  pen.fillText(text, left + 6, middle + 4)
}
