const { Vec3 } = require('vec3')
const { lastSequence } = require('../client/mends/sequence-numbers')
const { blockTarget } = require('../world/claims/claims')
const { EYE_HEIGHT, middleOfFace, nearestFace } = require('../world/terrain/sight')
const { isInWater } = require('../world/terrain/standing')
const { isInReach, noteEffect, persist, takesEffect } = require('./effects')
const { holdStack, spareTool } = require('./holding')
const { bestTool, digMs } = require('./tools')

const [START, ABORT, FINISH] = [0, 1, 2]
const TICK_MS = 50
const SWING_MS = 250
const LANDING_MS = 600
/** The server may take a little longer than the bot expects, as when it has not yet heard of a landing. */
const SPARE_TICKS = 20

/**
 * Digs once, with what is in the hand.
 * @param {Task} task
 * @param {Point} block
 * @param {{template: import('prismarine-block').Block, isGone(): boolean, isLost(): boolean}} target
 * @returns {Promise<'broken' | 'taken' | 'kept'>} `taken` if someone else was first
 */
async function strike(task, block, { template, isGone, isLost }) {
  const { bot, terrain } = task
  if (!bot.entity.onGround) {
    await task.until(() => bot.entity.onGround, isInWater(bot, terrain) ? LANDING_MS / 2 : LANDING_MS)
  }
  if (isGone()) return 'taken'
  const { position, onGround } = bot.entity
  const face = nearestFace(position, block)
  const submerged = terrain.atPoint(position.offset(0, EYE_HEIGHT, 0)).water
  const ms = digMs(bot, template, bot.heldItem, {
    creative: bot.game.gameMode === 'creative',
    submerged,
    airborne: !onGround,
  })
  const location = new Vec3(block.x, block.y, block.z)
  /** @param {number} status */
  const send = (status) => bot._client.write('block_dig', { status, location, face, sequence: 0 })

  bot.lookAt(middleOfFace(block, face), true)
  task.check()
  const endDig = task.body.awareness.litter.witness.digs(block)
  send(START)
  const start = lastSequence(bot)
  const isStarted = () => task.body.answers.acknowledged >= start
  bot.swingArm('right')
  const swinging = setInterval(() => bot.swingArm('right'), SWING_MS)
  try {
    let outlastedStart = false
    const isOver = () => {
      outlastedStart ||= isStarted() && !isGone()
      return isGone() || isLost()
    }
    if (ms > 0 && (await task.until(isOver, ms))) {
      // A block that goes just before the start is acknowledged broke at the first blow, as a plugin's tool may make it.
      return isGone() && !outlastedStart && (await task.until(isStarted, SWING_MS)) ? 'broken' : 'taken'
    }
    if (ms > 0) send(FINISH)
    // After a stall the server hears of start and finish at once, and then takes the whole time by its own clock.
    return (await takesEffect(task, isGone, ms / TICK_MS + SPARE_TICKS)) ? 'broken' : 'kept'
  } finally {
    endDig()
    clearInterval(swinging)
    if (!isGone()) send(ABORT)
  }
}

/**
 * Breaks a block within reach. Unlike mineflayer's dig, this leaves it to the server to say that the block is gone.
 * @param {Task} task
 * @param {Point} block
 * @param {boolean} thrifty whether to save the better tools
 * @param {string} [wanted] the item that it should drop
 * @returns {Promise<boolean>} false if the rules or the server kept the block, or someone else was first
 */
async function breakBlock(task, block, thrifty = false, wanted = undefined) {
  const { bot, terrain } = task
  const state = terrain.atPoint(block)
  const { name, template } = state
  const { refusedDigs } = task.body.memory
  if (!template || task.body.rules.againstBreaking(name, block) || refusedDigs.has(block)) return false
  const { claims } = task.body
  const isClaimed = claims.isOn(blockTarget(name, block))
  const isLost = () => isClaimed && claims.isLost
  if (isLost()) return false

  // After a stall, the hole and the gravel that fell into it arrive together, so every update is looked at.
  let hasGone = false
  const isGone = () => (hasGone ||= terrain.atPoint(block).name !== name)
  let outcome = 'kept'
  const attempt = async () => {
    const { tool } = bestTool(bot, state, thrifty, wanted)
    // In creative the hand breaks anything, and a sword nothing.
    if (tool && bot.game.gameMode !== 'creative') await holdStack(task, tool)
    else spareTool(bot)
    if (tool?.name.endsWith('_pickaxe')) task.body.memory.pickedAt = performance.now()
    outcome = await task.stopwatch.time('digging', () => strike(task, block, { template, isGone, isLost }))
    return outcome !== 'kept' || !isInReach(bot, block)
  }
  const look = () => void isGone()
  async function dig() {
    bot.on('blockUpdate', look)
    if (!(await persist(task, attempt).finally(() => bot.off('blockUpdate', look)))) refusedDigs.addPlot(block)
    if (outcome === 'broken') task.body.memory.dugAt = performance.now()
    return outcome === 'broken'
  }
  const leaveMark = task.body.marks.digs(block)
  return noteEffect(dig(), () => terrain.atPoint(block).template !== null && isGone(), leaveMark)
}

module.exports = { breakBlock }
