// Right-clicks. What one does depends on the item and the target, so it is judged by whatever is seen to change.

const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { withinTicks } = require('../../hands/effects')
const { emptyHand, hold } = require('../../hands/holding')
const { isSameCell } = require('../../motion/goals')
const { countItems, isEmpty, surplus } = require('../../world/items/inventory')
const { occupies } = require('../../world/players')
const { findNearest } = require('../../world/terrain/scan')
const { EYE_HEIGHT, FACES, TOP_FACE, feetIn, nearestFace } = require('../../world/terrain/sight')
const { nearestEntity, reach } = require('../go/go')
const { aimBucket } = require('./buckets')
const { refuseExplosiveBeds } = require('./sleep')
const { againstUsing, clickStation, reachStation } = require('./stations')

const RADIUS = 64
const ENTITY_REACH = 2.5
/** Longer than eating or drinking takes. */
const EFFECT_TICKS = 40

/** @typedef {{name: string, click(): void, look(): string}} Target `look` describes it, to be compared */

/**
 * @param {Task} task
 * @param {string} name
 * @param {string | undefined} item
 * @param {Point | undefined} only the one block that is meant
 * @returns {Promise<Target>}
 */
async function reachBlock(task, name, item, only) {
  const { bot, body, terrain } = task
  /** @param {Point} block */
  const isAllowed = (block) =>
    (!only || isSameCell(block, only)) && !againstUsing(task, block) && !(item && body.rules.againstChanging(block))
  const search = { wants: (/** @type {{name: string}} */ state) => state.name === name, radius: RADIUS, limit: 1 }
  /** @type {(block: Point, face: Point) => boolean} */
  const isBare = ({ x, y, z }, face) => terrain.at(x + face.x, y + face.y, z + face.z).air
  // Hoes and seeds need air above the block.
  const [bareOnTop] = await findNearest(task, { ...search, accepts: (b) => isBare(b, FACES[TOP_FACE]) && isAllowed(b) })
  const block = bareOnTop ?? (await findNearest(task, { ...search, accepts: isAllowed }))[0]
  if (!block && only) throw new Failure('not_allowed', `The bot may not use a ${name} at ${spot(only)}, or is too far.`)
  if (!block) throw new Failure('none_nearby', `There is no ${name} that the bot may use within ${RADIUS} blocks.`)

  const above = { ...block, y: block.y + 1 }
  const pours = item?.endsWith('bucket') && !name.endsWith('cauldron')
  const top = feetIn(block).offset(0, terrain.atPoint(block).leaks ? 0.85 : 1, 0)
  const arrived = await (item && pours
    ? aimBucket(task, top, item)
    : reachStation(task, block, (cell) => !occupies(feetIn(cell), above) && !occupies(feetIn(cell), block)))
  if (!arrived) throw new Failure('no_path', `There is no way to the ${name} at ${spot(block)}.`)
  const { position } = bot.entity
  const face = bareOnTop && position.y + EYE_HEIGHT > above.y ? TOP_FACE : nearestFace(position, block)
  return {
    name: `the ${name} at ${spot(block)}`,
    click: () => (pours ? bot.activateItem() : clickStation(task, block, face)),
    look: () => [block, above].map((cell) => terrain.atPoint(cell).template?.stateId).join(),
  }
}

/**
 * @param {Bot} bot
 * @param {Entity} entity
 */
function clickEntity(bot, entity) {
  bot.lookAt(entity.position.offset(0, entity.height / 2, 0), true)
  const location = entity.position.scaled(0)
  bot._client.write('use_entity', { target: entity.id, mouse: 0, hand: 0, sneaking: false, location })
}

/**
 * @param {Task} task
 * @param {string} name
 * @returns {Promise<Target>}
 */
async function reachEntity(task, name) {
  const { bot } = task
  const entity = nearestEntity(task, name, RADIUS)
  await reach(task, () => entity.position.clone(), `the ${name}`, ENTITY_REACH)
  return {
    name: `the ${name}`,
    click: () => clickEntity(bot, entity),
    look: () => JSON.stringify([entity.metadata, bot.entity.vehicle?.id]),
  }
}

/** @type {Skill<'use'>} */
async function use(task, { item, block, position, entity }) {
  const { bot, body } = task
  if (block?.endsWith('_bed')) refuseExplosiveBeds(bot)
  if (item) task.keep.add(item)
  if (item && !(await body.windows.confirm(task))[item]) {
    throw new Failure('missing_items', `There is no ${item} in the inventory.`)
  }
  /** @type {Target} */
  let target = { name: 'nothing', click: () => bot.activateItem(), look: () => '' }
  if (block) target = await reachBlock(task, block, item, position)
  else if (entity) target = await reachEntity(task, entity)
  await (item ? hold(task, item) : emptyHand(task))
  await task.tick()

  const before = await body.windows.confirm(task)
  const changes = () => ({ gained: surplus(countItems(bot), before), spent: surplus(before, countItems(bot)) })
  const look = () => JSON.stringify([target.look(), changes(), bot.heldItem?.durabilityUsed, bot.currentWindow?.id])
  const unchanged = look()
  task.report(changes, () => null)
  target.click()
  const changed = await withinTicks(task, () => look() !== unchanged, EFFECT_TICKS).finally(() => {
    if (target.name === 'nothing') bot.deactivateItem()
  })
  await body.windows.tidy()
  await body.windows.confirm(task)
  const used = `Used the ${item ?? 'hand'} on ${target.name}`
  if (!changed) throw task.failure('no_effect', `${used}, but nothing was seen to change.`)
  const { gained } = changes()
  return isEmpty(gained) ? `${used}.` : `${used} and gained ${amounts(gained)}.`
}

module.exports = { ENTITY_REACH, clickEntity, skills: { use } }
