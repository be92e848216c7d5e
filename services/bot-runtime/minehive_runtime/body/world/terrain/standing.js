// Where a player stands or swims.

/**
 * @param {Bot} bot
 * @param {Terrain} terrain
 */
function isInWater(bot, terrain) {
  return terrain.atPoint(bot.entity.position.offset(0, 0.1, 0)).water
}

/**
 * The cell that a player counts as standing in: above a slab, and on the ledge when it leans over one.
 * @param {Terrain} terrain
 * @param {Vec3} feet
 */
function cellOf(terrain, feet) {
  if (terrain.atPoint(feet.offset(0, 0.1, 0)).water) return feet.offset(0, 0.1, 0).floor()
  const touched = [0, -0.3, 0.3].flatMap((dx) => [0, -0.3, 0.3].map((dz) => feet.offset(dx, 0.76, dz).floor()))
  const supported = touched.find(
    ({ x, y, z }) => terrain.at(x, y - 1, z).floor && (terrain.at(x, y, z).open || terrain.at(x, y, z).door),
  )
  return supported ?? touched[0]
}

module.exports = { cellOf, isInWater }
