// The swarm's own pens. Their animals are a standing goal's to breed and take, and are spared like a player's by all else.

const { IN_A_PEN, reasonToSpare } = require('./creatures')
const { SIDES } = require('./terrain/terrain')

/** From the middle of a pen to its fence. */
const PEN_REACH = 3

/** @type {(body: BotBody, feet: Vec3) => boolean} Its fences lie on three sides at least. The fourth may be the gate. */
function isInOwnPen({ terrain, rules }, feet) {
  const { x, y, z } = feet.offset(0, 0.5, 0).floor()
  const fenced = SIDES.filter(([dx, dz]) => {
    for (let far = 0; far <= 2 * PEN_REACH; far++) {
      const cell = { x: x + far * dx, y, z: z + far * dz }
      if (terrain.atPoint(cell).fence) return rules.isOurs(cell)
    }
    return false
  })
  return fenced.length >= 3
}

/** @type {(body: BotBody, animal: Entity) => boolean} whether only the swarm's own fence sets it apart from a wild one */
const isKept = (body, animal) => isInOwnPen(body, animal.position) && reasonToSpare(body, animal) === IN_A_PEN

module.exports = { PEN_REACH, isInOwnPen, isKept }
