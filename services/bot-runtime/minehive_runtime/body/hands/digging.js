const { Vec3 } = require('vec3')
const { blockTarget } = require('../claims/claims')
const { memoryOf } = require('../movement/memory')
const { rulesOf } = require('../movement/rules')
const { isInWater } = require('../movement/steering')
const { EYE_HEIGHT, middleOfFace, nearestFace } = require('../terrain/sight')
const { hold, spareTool } = require('./holding')
const { bestTool } = require('./tools')

const [START, ABORT, FINISH] = [0, 1, 2]
const SWING_MS = 250
const LANDING_MS = 600
const ANSWER_MS = 2500

/**
 * Breaks a block within reach. Unlike mineflayer's dig, this leaves it to the server to say that the block is gone.
 * @param {import('../task').Task} task
 * @param {import('../terrain/terrain').Point} block
 * @param {boolean} thrifty whether to save the better tools
 * @returns {Promise<boolean>} false if the rules or the server kept the block, or someone else was first
 */
async function breakBlock(task, block, thrifty = false) {
  const { bot, terrain } = task
  const { name, template } = terrain.atPoint(block)
  const { refusedDigs } = memoryOf(task.body)
  if (!template || rulesOf(task.body).againstBreaking(name, block) || refusedDigs.has(block)) return false
  const isGone = () => terrain.atPoint(block).name !== name
  const { claims } = task.body
  const isClaimed = claims.isOn(blockTarget(name, block))
  if (isClaimed && claims.isLost) return false
  const tool = bestTool(bot, terrain.atPoint(block), thrifty).name
  if (tool) await hold(task, tool)
  else spareTool(bot)
  if (!bot.entity.onGround) {
    await task.until(() => bot.entity.onGround, isInWater(bot, terrain) ? LANDING_MS / 2 : LANDING_MS)
  }

  const { position, onGround, effects } = bot.entity
  const face = nearestFace(position, block)
  const submerged = terrain.atPoint(position.offset(0, EYE_HEIGHT, 0)).water
  const creative = bot.game.gameMode === 'creative'
  const ms = template.digTime(bot.heldItem?.type ?? null, creative, submerged, !onGround, [], effects)
  const location = new Vec3(block.x, block.y, block.z)
  /** @param {number} status */
  const send = (status) => bot._client.write('block_dig', { status, location, face, sequence: 0 })

  bot.lookAt(middleOfFace(block, face), true)
  task.check()
  send(START)
  bot.swingArm('right')
  const swinging = setInterval(() => bot.swingArm('right'), SWING_MS)
  let broken = false
  try {
    if (ms > 0) {
      if (await task.until(() => isGone() || (isClaimed && claims.isLost), ms)) return false
      send(FINISH)
    }
    // A server that runs slow finishes the dig late by itself.
    broken = await task.until(isGone, ANSWER_MS + ms / 2)
    if (!broken) refusedDigs.addPlot(block)
    return broken
  } finally {
    clearInterval(swinging)
    if (!broken) send(ABORT)
  }
}

module.exports = { breakBlock }
