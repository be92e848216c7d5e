/**
 * What each potion does, in the order of vanilla's registry: the effect, its seconds, and those of the long and the
 * strong kind. One of 0 seconds acts at once. Of the turtle master's two effects, the slowness is left out.
 * @type {[name: string, effect?: string, seconds?: number, long?: number | null, strong?: number][]}
 */
const ROWS = [
  ['water'],
  ['mundane'],
  ['thick'],
  ['awkward'],
  ['night_vision', 'night_vision', 180, 480],
  ['invisibility', 'invisibility', 180, 480],
  ['leaping', 'jump_boost', 180, 480, 90],
  ['fire_resistance', 'fire_resistance', 180, 480],
  ['swiftness', 'speed', 180, 480, 90],
  ['slowness', 'slowness', 90, 240, 20],
  ['turtle_master', 'resistance', 20, 40, 20],
  ['water_breathing', 'water_breathing', 180, 480],
  ['healing', 'instant_health', 0, null, 0],
  ['harming', 'instant_damage', 0, null, 0],
  ['poison', 'poison', 45, 90, 21.6],
  ['regeneration', 'regeneration', 45, 90, 22.5],
  ['strength', 'strength', 180, 480, 90],
  ['weakness', 'weakness', 90, 240],
  ['luck', 'luck', 300],
  ['slow_falling', 'slow_falling', 90, 240],
  ['wind_charged', 'wind_charged', 180],
  ['weaving', 'weaving', 180],
  ['oozing', 'oozing', 180],
  ['infested', 'infested', 180],
]
/** @type {Record<string, number | undefined>} where it is not 0, or 1 for the strong kind */
const AMPLIFIERS = { strong_slowness: 3, turtle_master: 2, long_turtle_master: 2, strong_turtle_master: 3 }
/** @type {Record<string, number | undefined>} of those that witches throw */
const COLOURS = { slowness: 0x8bafe0, harming: 0xa9656a, poison: 0x87a363, weakness: 0x484d48 }
const WATER_COLOUR = 0x385dc6

const POTIONS = Object.fromEntries(
  ROWS.flatMap(([name, effect = '', seconds = 0, long, strong]) => [
    { name, effect, seconds, amplifier: 0 },
    ...(long ? [{ name: `long_${name}`, effect, seconds: long, amplifier: 0 }] : []),
    ...(strong === undefined ? [] : [{ name: `strong_${name}`, effect, seconds: strong, amplifier: 1 }]),
  ]).map(({ name, effect, seconds, amplifier }, id) => [
    name,
    {
      id,
      effect,
      ticks: Math.round(seconds * 20),
      amplifier: AMPLIFIERS[name] ?? amplifier,
      colour: COLOURS[name] ?? WATER_COLOUR,
    },
  ]),
)

/** @typedef {string} Potion */

/** @type {(contents: unknown) => Potion | undefined} from `"minecraft:healing"` or `{potion: "minecraft:healing"}` */
function readPotion(contents) {
  const name = String(/** @type {any} */ (contents)?.potion ?? contents).replace(/^minecraft:/, '')
  return Object.hasOwn(POTIONS, name) ? name : undefined
}

module.exports = { POTIONS, readPotion }
