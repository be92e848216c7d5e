// A colour for each name, handed out in turn so that a small swarm has no two alike. None is the green of grass.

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

/** @type {Map<string, string>} */
const colours = new Map()

/** @param {string} name */
export function colourOf(name) {
  const colour = colours.get(name) ?? PALETTE[colours.size % PALETTE.length]
  colours.set(name, colour)
  return colour
}
