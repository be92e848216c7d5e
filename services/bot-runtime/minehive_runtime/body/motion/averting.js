// An enderman takes a look in the eye for an attack, even from a bot that only walks its way.

const { Vec3 } = require('vec3')
const { isHunting } = require('../world/foes')
const { EYE_HEIGHT } = require('../world/terrain/sight')

const ENDERMAN_EYE = 2.55
/** Vanilla's is 0.025. */
const STARE = 0.05
const LOWERED = 0.35

/**
 * @param {{yaw: number, pitch: number}} look
 * @param {Vec3} gap from the bot's eyes to the enderman's
 */
function isStaring({ yaw, pitch }, gap) {
  const gaze = new Vec3(-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch))
  return gaze.dot(gap.unit()) > 1 - STARE / gap.norm()
}

/**
 * Lowers the bot's eyes whenever they meet a calm enderman's. While there is none, no tick is spent on it.
 * @param {Bot} bot
 */
function avertEyes(bot) {
  /** @type {Set<Entity>} */
  const endermen = new Set()
  function onTick() {
    for (const enderman of endermen) {
      const gap = enderman.position.minus(bot.entity.position).offset(0, ENDERMAN_EYE - EYE_HEIGHT, 0)
      if (bot.entities[enderman.id] !== enderman) endermen.delete(enderman)
      else if (!bot.usingHeldItem && !isHunting(bot, enderman) && isStaring(bot.entity, gap)) {
        bot.look(bot.entity.yaw, Math.max(bot.entity.pitch - LOWERED, -Math.PI / 2), true)
      }
    }
    listenLast()
  }
  /** So as to come after whatever steers in the same tick. */
  function listenLast() {
    bot.off('physicsTick', onTick)
    if (endermen.size > 0) bot.on('physicsTick', onTick)
  }
  bot.on('entitySpawn', (entity) => {
    if (entity.name !== 'enderman') return
    endermen.add(entity)
    listenLast()
  })
}

module.exports = { avertEyes, isStaring }
