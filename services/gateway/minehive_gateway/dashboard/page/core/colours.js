// A colour for each name, handed out in turn so that a small swarm has no two alike. None is the green of grass.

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

/** The browser remembers the order in which it met the names, so that each keeps its colour.
 * @type {string[] | undefined} */
let met

/** @param {string} name */
export function colourOf(name) {
  met ??= recall('names').split(',').filter(Boolean)
  if (!met.includes(name) && met.push(name) <= MOST_REMEMBERED) keep('names', met.join(','))
  return PALETTE[met.indexOf(name) % PALETTE.length]
}
