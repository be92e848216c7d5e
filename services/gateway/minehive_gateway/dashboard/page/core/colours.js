// A colour for each name, chosen so that a small swarm has no two alike. None is the green of grass.

import { keep, recall } from './kept.js'

const PALETTE = [
  '#3b82e6',
  '#e8743b',
  '#9a63e0',
  '#e0528f',
  '#14a9b8',
  '#d9a514',
  '#d64545',
  '#5d6bd6',
  '#a8784f',
  '#7d8b9c',
]

const MOST_REMEMBERED = 500

/** By name, its place in the palette. The browser remembers them.
 * @type {Map<string, number> | undefined} */
let places

/** @param {string} name */
export function colourOf(name) {
  places ??= new Map([...new URLSearchParams(recall('colours'))].map(([each, place]) => [each, Number(place)]))
  const place = places.get(name) ?? leastUsed(name, [...places.values()])
  if (!places.has(name) && places.set(name, place).size <= MOST_REMEMBERED) {
    keep('colours', String(new URLSearchParams([...places].map((entry) => entry.map(String)))))
  }
  return PALETTE[place]
}

/**
 * Among equals the name decides, so that other browsers mostly agree.
 * @type {(name: string, taken: number[]) => number}
 */
function leastUsed(name, taken) {
  const first = [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 65_521, 0)
  const uses = (/** @type {number} */ place) => taken.filter((each) => each === place).length
  return PALETTE.map((_, step) => (first + step) % PALETTE.length).sort((one, other) => uses(one) - uses(other))[0]
}
