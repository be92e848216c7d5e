// Where another player stands, and the block in that player's crosshair.

const { Vec3 } = require('vec3')
const { halvesOf } = require('../world/belongings/access')
const { metadataOf } = require('../world/creatures')
const { EYE_HEIGHT } = require('../world/terrain/sight')

/** A little more than a player's reach. */
const RANGE = 6
const SNEAKING = 0x02
const SNEAKING_EYE_HEIGHT = 1.27
/** A server tells of a turn of the head a few ticks after the line of chat that followed it. */
const CATCH_UP_MS = 250
const CONTAINER = /^((trapped_)?chest|barrel|(\w+_)?shulker_box|(blast_)?furnace|smoker)$/

/**
 * @param {BotBody} body
 * @param {import('prismarine-block').Block} block
 */
function describeAim({ terrain, locator }, { name, position }) {
  const { x, y, z } = halvesOf(terrain, position)[1] ?? position
  const other = terrain.at(x, y, z).name === name ? new Vec3(x, y, z) : position
  const [low, high] = [locator.placeOf(position.min(other)), locator.placeOf(position.max(other))]
  return { block: name, is_container: CONTAINER.test(name), low, high }
}

/** @type {Query<'gaze'>} */
async function gaze(task, { player }) {
  const { bot } = task
  const find = () => (Object.hasOwn(bot.players, player) ? bot.players[player].entity : undefined)
  if (find()) await task.sleep(CATCH_UP_MS)
  const entity = find()
  if (!entity) return {}
  const { position, yaw, pitch } = entity
  const isSneaking = (metadataOf(bot, entity, 'shared_flags') ?? 0) & SNEAKING
  const eye = position.offset(0, isSneaking ? SNEAKING_EYE_HEIGHT : EYE_HEIGHT, 0)
  const ahead = new Vec3(-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch))
  const block = /** @type {any} */ (bot.world.raycast(eye, ahead, RANGE))
  return { feet: task.body.locator.placeOf(position), aim: block ? describeAim(task.body, block) : null }
}

module.exports = { queries: { gaze } }
