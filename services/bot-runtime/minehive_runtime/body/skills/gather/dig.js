const { Vec3 } = require('vec3')
const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { harvestObstacle } = require('../../hands/tools')
const { within } = require('../../motion/goals')
const { travel } = require('../../motion/travel')
const { requireOursToDig } = require('../../world/belongings/access')
const { blockTarget } = require('../../world/claims/claims')
const { contentOf } = require('../../world/items/drops')
const { countItems, surplus } = require('../../world/items/inventory')
const { fetchDrops } = require('./fetch-drops')
const { approach, dropsAround, mine } = require('./mining')
const { againstDigging } = require('./yield-watch')

/** @type {Skill<'dig', {begun: boolean}>} */
async function dig(task, { position, begun = false }) {
  const { bot, body, terrain } = task
  const block = new Vec3(position.x, position.y, position.z).floor()
  let before = countItems(bot)
  const gained = () => surplus(countItems(bot), before)
  task.report(
    () => ({ gained: gained() }),
    () => ({ begun }),
  )
  before = await body.windows.confirm(task)
  if (begun && terrain.atPoint(block).air) {
    const drops = await dropsAround(task, block)
    await fetchDrops(task, drops)
    if (drops.some((drop) => drop.isValid)) throw task.failure('not_received', 'The drop lies out of reach.')
    await body.windows.confirm(task)
    return `Broke the block at ${spot(block)}.`
  }

  if (!terrain.atPoint(block).template) await travel(task, within(block, 32))
  const target = blockTarget(terrain.atPoint(block).name, block)
  do await body.claims.take(task, target)
  while (!(await body.claims.confirm(task, block)))
  const { name, template, air, water, lava } = terrain.atPoint(block)
  if (air || water || lava) throw new Failure('none_nearby', `There is nothing to dig at ${spot(block)}.`)
  const obstacle = againstDigging(task) ?? (template && harvestObstacle(bot, name))
  if (obstacle) throw obstacle
  const rule = body.rules.againstBreaking(name, block)
  if (rule) throw new Failure('not_allowed', `The ${name} at ${spot(block)} ${rule}.`)
  requireOursToDig(task, block)
  const refusal = new Failure('refused', `The server does not allow digging the ${name} at ${spot(block)}.`)
  if (body.memory.refusedDigs.has(block)) throw refusal
  if (!template || (await approach(task, block)) !== 'arrived') {
    throw new Failure('no_path', `There is no way to the block at ${spot(block)}.`)
  }
  begun = true
  const drops = terrain.atPoint(block).name === name ? await mine(task, block) : null
  if (!drops && terrain.atPoint(block).name === name && !body.claims.isLost) {
    if (body.memory.refusedDigs.has(block)) throw refusal
    throw new Failure('no_path', `The bot was moved away from the block at ${spot(block)}.`)
  }
  if (!drops) throw new Failure('none_nearby', `Someone else took the ${name} at ${spot(block)}.`)

  await fetchDrops(task, drops)
  const taken = surplus(await body.windows.confirm(task), before)
  const lost = drops.find((drop) => !taken[contentOf(drop)?.name ?? name])
  if (lost) {
    const fate = lost.isValid ? `lies out of reach at ${spot(lost.position)}` : 'was taken by someone else'
    throw task.failure('not_received', `Broke the ${name} at ${spot(block)}, but its drop ${fate}.`)
  }
  return `Broke the ${name} at ${spot(block)} and gained ${amounts(taken)}.`
}

module.exports = { skills: { dig } }
