// Not being shot.

const { Vec3 } = require('vec3')
const { left } = require('../../hands/clicks')
const { isClear, stride } = require('../../motion/footwork')
const { volleyAt } = require('../../senses/volleys')
const { canSee } = require('../../world/creatures')
const { foesWithin, isDrawing } = require('../../world/foes')
const { SLOTS, ownStacks } = require('../../world/items/inventory')

const BOW_RANGE = 20

/**
 * Takes a shield that the bot carries into its off hand, if that is free.
 * @param {Task} task
 */
async function takeShield(task) {
  const { bot, body } = task
  const shield = ownStacks(bot).find(({ name }) => name === 'shield')
  if (!shield || bot.inventory.slots[SLOTS.offHand]) return
  await body.windows.click(task, [left(shield.slot), left(SLOTS.offHand)])
}

/** @type {(task: Task, aside: Vec3) => Vec3 | undefined} that way, or else the opposite one */
const clearSide = (task, aside) => [aside, aside.scaled(-1)].find((way) => isClear(task, way))

/**
 * Steps out of the line of a shot that is in the air.
 * @param {Task} task
 */
async function dodge(task) {
  const { threats } = task.body.awareness
  if (!threats.incoming) return
  const way = clearSide(task, threats.incoming.aside)
  await task.eachTick(() => {
    if (!way || !threats.incoming || !isClear(task, way)) return true
    stride(task.bot, way)
  })
}

/** One duel's answer to archers: the shield if there is one, or else sideways steps. */
class Parry {
  #isRaised = false
  /** It keeps circling one way, since a turn would take it back through the line of fire. */
  #sense = 1
  #task

  /** @param {Task} task */
  constructor(task) {
    this.#task = task
  }

  /** @returns {Vec3 | undefined} where a shot comes from, or is about to */
  source() {
    const { bot, terrain, body } = this.#task
    const { threats } = body.awareness
    /** @param {Entity} foe */
    const aims = (foe) =>
      foe.name !== 'blaze' && isDrawing(bot, foe) && threats.quarryOf(foe) === 'me' && canSee(bot, terrain, foe)
    const arrow = threats.incoming?.isFireball ? undefined : threats.incoming?.from
    return volleyAt(bot, terrain) ?? arrow ?? foesWithin(bot, BOW_RANGE).find(aims)?.position
  }

  /**
   * @param {Vec3} source
   * @returns {boolean} whether the bot now stands behind its shield
   */
  block(source) {
    const { bot } = this.#task
    if (bot.inventory.slots[SLOTS.offHand]?.name !== 'shield') return false
    bot.lookAt(source, true)
    bot.clearControlStates()
    if (!this.#isRaised) bot.activateItem(true)
    this.#isRaised = true
    return true
  }

  lower() {
    if (this.#isRaised) this.#task.bot.deactivateItem()
    this.#isRaised = false
  }

  /**
   * @param {Vec3} source
   * @returns {Vec3 | undefined} a clear way across the line of fire
   */
  sidestep(source) {
    const { x, z } = source.minus(this.#task.bot.entity.position)
    const across = new Vec3(-z, 0, x).unit()
    const way = clearSide(this.#task, across.scaled(this.#sense))
    if (way) this.#sense = Math.sign(way.dot(across))
    return way
  }
}

module.exports = { Parry, dodge, takeShield }
