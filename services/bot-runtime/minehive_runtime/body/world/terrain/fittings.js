// The blocks that show a place to be somebody's, and how much each says about what is around it.

/**
 * @typedef {'home' | 'camp' | 'track'} Fitting
 * A `home` has doors, beds, chests and the like. A `camp` has what miners also leave in caves: lights, ladders, a table
 * and a furnace, and the portals that a server makes in any hollow. A `track` of rails runs through every mineshaft.
 */

const TRACK = /(^|_)rail$/
const CAMP =
  /(?<!redstone_|redstone_wall_)torch$|(^|soul_|copper_)lantern$|^(ladder|crafting_table|furnace|smoker|glowstone|shroomlight|nether_portal)$/
const HOME = new RegExp(
  [
    '(door|_gate|_bed|chest|shulker_box|_sign|_banner|glass|_pane|_bars|shelf|_table|anvil|cauldron|campfire|_skull)$',
    '(candle|cake|froglight|_bulb|_button|_pressure_plate|piston|(?<!piston)_head|(?<!moss)_carpet|lightning_rod)$',
    '^(potted_|redstone_(?!ore|block)|tripwire)',
    '^(barrel|hopper|dropper|dispenser|crafter|blast_furnace|brewing_stand|composter|grindstone|lectern|loom)$',
    '^(stonecutter|bell|beacon|conduit|jukebox|note_block|lodestone|respawn_anchor|beehive|flower_pot|decorated_pot)$',
    '^(sea_lantern|jack_o_lantern|end_rod|lever|repeater|comparator|observer|daylight_detector|target)$',
  ].join('|'),
)
/** Fittings that fill their place in a wall. The others stand in a room. */
const IN_WALLS =
  /(_door|_gate|glass|_pane|_bars|bookshelf|froglight|_bulb|_lamp)$|^(glowstone|shroomlight|sea_lantern|jack_o_lantern)$/
/** @type {Record<string, Point>} */
const BEHIND = {
  north: { x: 0, y: 0, z: 1 },
  south: { x: 0, y: 0, z: -1 },
  west: { x: 1, y: 0, z: 0 },
  east: { x: -1, y: 0, z: 0 },
}

/** @type {(name: string) => Fitting | null} */
function fittingOf(name) {
  if (TRACK.test(name)) return 'track'
  if (CAMP.test(name)) return 'camp'
  return HOME.test(name) ? 'home' : null
}

/**
 * @param {string} name
 * @param {Record<string, unknown>} properties
 * @returns {Point} from a fitting to the block that it stands or hangs on
 */
function mountOf(name, { facing, face, hanging, attachment }) {
  const isOnWall = /(^|_)wall_|^(ladder|tripwire_hook)$/.test(name) || face === 'wall'
  if (isOnWall && BEHIND[String(facing)]) return BEHIND[String(facing)]
  const hangs = hanging === true || face === 'ceiling' || attachment === 'ceiling' || name.endsWith('_hanging_sign')
  return { x: 0, y: hangs ? 1 : -1, z: 0 }
}

module.exports = { BEHIND, IN_WALLS, fittingOf, mountOf }
