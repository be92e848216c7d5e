// What the user has picked on the map: a place, a chest, or two corners of an area.

import { redraw } from '../core/frames.js'

/** @type {{corners: Api.Position[], chest?: Api.Container, dimension: string}} */
export let choice = { corners: [], dimension: 'overworld' }

/** @param {Partial<typeof choice>} next */
export function choose({ corners = [], chest, dimension = choice.dimension }) {
  choice = { corners, chest, dimension }
  redraw()
}

/**
 * The second click makes an area, and the third begins anew.
 * @type {(spot: Api.Position, dimension: string) => void}
 */
export function addCorner(spot, dimension) {
  const isSecond = choice.corners.length === 1 && !choice.chest && dimension === choice.dimension
  choose({ corners: isSecond ? [...choice.corners, spot] : [spot], dimension })
}

/**
 * @param {Api.Position[]} corners
 * @returns {Api.Box}
 */
export function boxAround(corners) {
  /** @param {(...values: number[]) => number} extreme */
  function corner(extreme) {
    const along = (/** @type {'x' | 'y' | 'z'} */ axis) => extreme(...corners.map((each) => each[axis]))
    return { x: along('x'), y: along('y'), z: along('z') }
  }
  return { low: corner(Math.min), high: corner(Math.max) }
}

/** @param {Api.Position} position */
export function inWords({ x, y, z }) {
  return `${x} ${y} ${z}`
}

/**
 * @param {string} text such as `10 64 -3` or `10, 64, -3`
 * @returns {Api.Position | undefined}
 */
export function readPosition(text) {
  const found = /^\s*(-?\d{1,8})[\s,]+(-?\d{1,4})[\s,]+(-?\d{1,8})\s*$/.exec(text)
  return found ? { x: Number(found[1]), y: Number(found[2]), z: Number(found[3]) } : undefined
}

/**
 * A goal's words, with the choice as its place.
 * @type {(text: string, chosen: Pick<typeof choice, 'corners' | 'chest'>) => string}
 */
export function withPlace(text, { corners: [first, second], chest }) {
  if (second) return `${text} from ${inWords(first)} to ${inWords(second)}`
  return `${text} ${chest ? 'into the chest at' : 'at'} ${inWords(first)}`
}
