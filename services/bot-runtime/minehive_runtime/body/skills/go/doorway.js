const { Vec3 } = require('vec3')
const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { feetIn } = require('../../world/terrain/sight')
const { findStations } = require('../use/stations')
const { reach } = require('./go')

/** @type {import('../use/stations').Kind} */
const DOOR = { label: 'wooden door or gate', wants: ({ door }) => door, radius: 16 }

/** @type {Skill<'passDoor', {from: Point}>} */
async function passDoor(task, { position, from = task.bot.entity.position.clone() }) {
  const { x, y, z } = position ?? (await findStations(task, DOOR))[0]
  const { door, template } = task.terrain.atPoint({ x, y, z })
  if (!door || !template) throw new Failure('none_nearby', `There is no ${DOOR.label} at ${spot({ x, y, z })}.`)
  task.report(
    () => ({}),
    () => ({ position: { x, y, z }, from }),
  )
  const { facing, half } = template.getProperties()
  const sill = feetIn(new Vec3(x, half === 'upper' ? y - 1 : y, z).floor())
  const across = facing === 'north' || facing === 'south' ? new Vec3(0, 0, 1) : new Vec3(1, 0, 0)
  const start = new Vec3(from.x, from.y, from.z)
  const sides = [sill.plus(across), sill.minus(across)].sort((a, b) => a.distanceTo(start) - b.distanceTo(start))
  task.mayDig = false
  for (const side of sides) await reach(task, () => side.clone(), 'the door', 0)
  return `Went through the door at ${spot(sill)}.`
}

module.exports = { skills: { passDoor } }
