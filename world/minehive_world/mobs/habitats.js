// Which monsters each biome has, and what they ask of a place to spawn in.

const { roll } = require('../chance')
const { FACES } = require('../geometry')
const { blockLightAt, skyLightAt } = require('../terrain/light')
const { hasFirmFace } = require('../terrain/support')

/** @typedef {[type: string, weight: number, least: number, most: number]} Pack */

const NO_FOOTING = /glass$|_trapdoor$|^(bedrock|barrier|ice|frosted_ice|magma_block|scaffolding)$/
const NO_ROOM =
  /rail$|_button$|_pressure_plate$|^(lever|redstone_wire|(soul_)?fire|wither_rose|sweet_berry_bush|powder_snow)$/

/** @returns {Pack[]} */
const usual = ({ zombie = 95, villager = 5, skeleton = 100 } = {}) => [
  ['spider', 100, 4, 4],
  ['zombie', zombie, 4, 4],
  ['zombie_villager', villager, 1, 1],
  ['skeleton', skeleton, 4, 4],
  ['creeper', 100, 4, 4],
  ['slime', 100, 4, 4],
  ['enderman', 10, 1, 4],
  ['witch', 5, 1, 1],
]

/** @type {[biomes: RegExp, packs: Pack[]][]} the first that fits */
const PACKS = [
  [/^(mushroom_fields|deep_dark|the_void)$/, []],
  [/^(nether_wastes|(crimson|warped)_forest|soul_sand_valley|basalt_deltas)$/, []],
  [/^desert$/, [...usual({ zombie: 19, villager: 1 }), ['husk', 80, 4, 4]]],
  [/^(snowy_plains|ice_spikes)$/, [...usual({ skeleton: 20 }), ['stray', 80, 4, 4]]],
  [/swamp$/, [...usual({ skeleton: 70 }), ['slime', 1, 1, 1], ['bogged', 30, 4, 4]]],
  [/^old_growth_pine_taiga$/, usual({ zombie: 100, villager: 25 })],
  [/^dripstone_caves$/, [...usual(), ['drowned', 95, 4, 4]]],
  [/^river$/, [...usual(), ['drowned', 100, 1, 1]]],
  [/^frozen_river$/, [...usual(), ['drowned', 1, 1, 1]]],
  [/ocean$/, [...usual(), ['drowned', 5, 1, 1]]],
]
const ELSEWHERE = usual()

/** @type {(biome: string) => Pack[]} */
const packsOf = (biome) => PACKS.find(([biomes]) => biomes.test(biome))?.[1] ?? ELSEWHERE

/** @type {(world: World, feet: Vec3) => boolean} */
function isOnGround({ terrain }, feet) {
  const ground = terrain.blockAt(feet.offset(0, -1, 0))
  if (ground.shapes.length === 0 || NO_FOOTING.test(ground.name) || ground.glow >= 14) return false
  const body = [terrain.blockAt(feet), terrain.blockAt(feet.offset(0, 1, 0))]
  return (
    hasFirmFace(ground, FACES[1]) &&
    body.every(({ fullCube, fluid, name }) => !fullCube && !fluid && !NO_ROOM.test(name))
  )
}

/** @type {(world: World, feet: Vec3) => boolean} by lot: the dimmer the sky, the likelier */
function isDark({ terrain, sky }, feet) {
  const darkness = sky.thunder > 0.9 ? 10 : sky.darkness
  const brightestSky = Math.min(roll(0, 31), roll(0, 7) + darkness)
  if (brightestSky < 15 && terrain.isUnderOpenSky(feet)) return false
  return (
    blockLightAt(terrain, feet) === 0 && (brightestSky >= 15 || skyLightAt(terrain, feet, brightestSky) <= brightestSky)
  )
}

/** @type {(world: World, feet: Vec3) => boolean} */
const isOnDarkGround = (world, feet) => isOnGround(world, feet) && isDark(world, feet)

/** @type {(world: World, feet: Vec3) => boolean} */
const isOutInTheDark = (world, feet) => world.terrain.isUnderOpenSky(feet) && isOnDarkGround(world, feet)

module.exports = { packsOf, isOnGround, isDark, isOnDarkGround, isOutInTheDark }
