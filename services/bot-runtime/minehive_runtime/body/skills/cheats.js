// What `go`, `place` and `dig` do in the cheat mode. Like the honest skills, they go by what the server then shows.

const { Vec3 } = require('vec3')
const { Failure } = require('../core/task')
const { spot } = require('../core/words')
const { Policy } = require('../motion/policy')
const { settle } = require('../motion/travel')
const { positionOf } = require('../senses/senses')
const { requirePlayer } = require('../world/players')
const { SIDES } = require('../world/terrain/terrain')

/** Long enough for a few lines ahead in the chat queue. */
const EFFECT_MS = 8000

/**
 * @param {Task} task
 * @param {string} line
 * @param {() => boolean} hasWorked
 */
async function command(task, line, hasWorked) {
  task.body.queueCommand(line)
  if (await task.until(hasWorked, EFFECT_MS)) return
  const { name } = task.body
  throw new Failure('refused', `${line} had no effect. Run /op ${name}, or switch cheat off: !setMode("cheat", false)`)
}

/** @type {Skill<'go'>} */
async function go(task, { position, player = '' }) {
  const { bot, body } = task
  task.report(() => ({ position: positionOf(bot) }))
  const target = position ? new Vec3(position.x, position.y, position.z) : requirePlayer(body, player)
  const { x, y, z } = target.floored()
  if (body.rules.keepsOut(x, y, z)) throw new Failure('no_path', `${spot(target)} is in a keep-out area.`)
  const middle = new Vec3(x + 0.5, target.y, z + 0.5)
  const line = `/tp @s ${middle.x} ${middle.y.toFixed(3)} ${middle.z}`
  await command(task, line, () => bot.entity.position.distanceTo(middle) < 0.5)
  return `Teleported to ${spot(target)}.`
}

/** @type {Skill<'place'>} */
async function place(task, { item, position }) {
  const { bot, terrain } = task
  if (!bot.registry.blocksByName[item]) throw new Failure('unknown', `There is no block called ${item}.`)
  const policy = new Policy(task)
  const here = await settle(task)
  const spots = position ? [position] : SIDES.map(([dx, dz]) => here.offset(dx, 0, dz))
  const cell = spots.find(
    (spot) =>
      (terrain.atPoint(spot).air || terrain.atPoint(spot).plant) &&
      (position ? policy.mayBuildIn(spot) : policy.mayLeaveBlockIn(spot)),
  )
  if (!cell) throw new Failure('no_room', 'There is no free spot to place a block in.')
  const { x, y, z } = new Vec3(cell.x, cell.y, cell.z).floor()
  await command(task, `/setblock ${x} ${y} ${z} minecraft:${item}`, () => terrain.at(x, y, z).name === item)
  task.body.belongings.notePlaced({ x, y, z })
  task.report(() => ({ position: { x, y, z } }))
  return `Placed the ${item} at ${spot(cell)}.`
}

/** @type {Skill<'dig'>} */
async function dig(task, { position }) {
  const block = new Vec3(position.x, position.y, position.z).floor()
  const { name, air, template } = task.terrain.atPoint(block)
  if (air || !template) throw new Failure('none_nearby', `There is nothing to dig at ${spot(block)}.`)
  const rule = task.body.rules.againstBreaking(name, block)
  if (rule) throw new Failure('refused', `The ${name} at ${spot(block)} ${rule}.`)
  const line = `/setblock ${block.x} ${block.y} ${block.z} minecraft:air destroy`
  await command(task, line, () => task.terrain.atPoint(block).name !== name)
  return `Broke the ${name} at ${spot(block)}.`
}

module.exports = { cheats: { dig, go, place } }
