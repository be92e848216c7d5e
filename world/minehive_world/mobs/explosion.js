const { Vec3 } = require('vec3')
const { breakBlock } = require('../breaking')
const { chance } = require('../chance')
const { data } = require('../game')
const { hurt } = require('../living/damage')
const { soundOf } = require('../protocol/sounds')
const { blockState } = require('../terrain/block-states')
const { castRay } = require('../terrain/rays')
const { blocksBetween } = require('../terrain/terrain')

const RAY_STEP = 0.3
const EARSHOT = 64
/** Through each cell on the surface of a cube of 16. */
const RAYS = [...blocksBetween(new Vec3(0, 0, 0), new Vec3(15, 15, 15))]
  .filter((cell) => cell.toArray().some((value) => value % 15 === 0))
  .map((cell) => cell.offset(-7.5, -7.5, -7.5).unit().scaled(RAY_STEP))

/** @type {(terrain: Terrain, centre: Vec3, power: number) => Vec3[]} */
function blocksBlownAway(terrain, centre, power) {
  const blown = new Map()
  for (const ray of RAYS) {
    const point = centre.clone()
    for (let force = power * (0.7 + Math.random() * 0.6); force > 0; force -= 0.75 * RAY_STEP, point.add(ray)) {
      const { isAir, name } = terrain.blockAt(point)
      if (!isAir) force -= (Number(data.blocksByName[name].resistance) + 0.3) * RAY_STEP
      if (force > 0) blown.set(String(point.floored()), point.floored())
    }
  }
  return [...blown.values()]
}

/** @type {(terrain: Terrain, centre: Vec3, box: Box) => number} the share of it in plain view */
function exposure(terrain, centre, box) {
  const along = (/** @type {number} */ axis) =>
    [0.05, 0.5, 0.95].map((share) => box[axis] + share * (box[axis + 3] - box[axis]))
  const points = along(0).flatMap((x) => along(1).flatMap((y) => along(2).map((z) => new Vec3(x, y, z))))
  return points.filter((point) => !castRay(terrain, point, centre)).length / points.length
}

/**
 * @param {World} world
 * @param {Vec3} centre
 * @param {object} how
 * @param {number} how.power
 * @param {string} how.damageType
 * @param {Creature} [how.culprit] A mob's blast breaks nothing without mobGriefing.
 * @param {boolean} [how.lightsFires]
 */
function blast(world, centre, { power, damageType, culprit, lightsFires }) {
  const { terrain } = world
  const destroys = culprit?.kind !== 'mob' || world.gameRules.mobGriefing
  const blown = destroys ? blocksBlownAway(terrain, centre, power) : []
  const pushes = new Map()
  for (const entity of world.entities) {
    const nearness = 1 - entity.position.distanceTo(centre) / (2 * power)
    if (nearness <= 0 || entity === culprit || entity.kind === 'falling_block' || entity.kind === 'projectile') continue
    const impact = nearness * exposure(terrain, centre, entity.box)
    const damage = ((impact * impact + impact) / 2) * 14 * power + 1
    if (entity.kind === 'item') {
      if (damage >= 5) world.remove(entity)
      continue
    }
    if (entity.kind === 'boat') {
      if (destroys) entity.hit(damage)
      continue
    }
    hurt(entity, damage, damageType, culprit)
    const push = entity.eye.minus(centre).unit().scaled(impact)
    entity.velocity = entity.velocity.plus(push)
    pushes.set(entity, push)
  }
  for (const player of world.players) {
    if (player.position.distanceTo(centre) >= EARSHOT) continue
    player.send('explosion', {
      ...centre,
      playerKnockback: pushes.get(player),
      explosionParticle: { type: 'explosion_emitter' },
      sound: soundOf('entity.generic.explode'),
    })
  }
  for (const position of blown)
    if (!terrain.blockAt(position).isAir) breakBlock(world, position, { drops: chance(1 / power) })
  for (const position of lightsFires ? blown : []) {
    const catches = terrain.blockAt(position).isAir && terrain.blockAt(position.offset(0, -1, 0)).opaque
    if (catches && chance(1 / 3)) terrain.setBlock(position, blockState('fire'))
  }
}

/** @type {(mob: Mob, power: number) => void} */
function explode(mob, power) {
  blast(mob.world, mob.position.offset(0, 0.01, 0), { power, damageType: 'player_explosion', culprit: mob })
  mob.world.remove(mob)
}

module.exports = { blast, explode }
