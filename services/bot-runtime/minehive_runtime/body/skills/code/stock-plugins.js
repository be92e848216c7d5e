// The stock plugins, for raw code. They cost time on every tick, so a bot loads them only when it first runs code.

const { Policy } = require('../../motion/policy')

/** What the pathfinder takes for "never". */
const FORBIDDEN = 100
const THINK_MS = 10
/** Code may run for minutes while others build, so its verdicts are kept for one tick. */
const VERDICT_MS = 50

/**
 * The pathfinder's movements, held to the bot's one policy.
 * @param {Task} task
 */
function movementsFor(task) {
  const { Movements } = require('mineflayer-pathfinder')
  const { bot, terrain } = task
  let [latest, madeAt] = [new Policy(task), performance.now()]
  const current = () => {
    if (performance.now() - madeAt > VERDICT_MS) [latest, madeAt] = [new Policy(task), performance.now()]
    return latest
  }
  const { rules, maxDrop } = latest
  /** @param {import('prismarine-block').Block} block */
  const mayBreak = ({ position }) => {
    const { x, y, z } = position
    const policy = current()
    const { targets } = /** @type {any} */ (bot.collectBlock).targets
    /** @type {(target: {name: string, position: Vec3}) => boolean} */
    const asksForIt = (target) =>
      // collectblock insists on standing in a drop's very cell, so it needs the head room too.
      position.equals(target.name === 'item' ? target.position.floored().offset(0, 1, 0) : target.position)
    if (targets.some(asksForIt)) return !policy.againstTaking(position) && policy.isSafeToBreak(x, y, z)
    return policy.clearingSeconds(terrain.atPoint(position), x, y, z) < Infinity
  }
  const movements = new Movements(bot)
  Object.assign(movements, {
    allowParkour: false,
    allowSprinting: rules.sprint,
    liquidCost: rules.liquidCost,
    // The pathfinder counts the landing block too.
    maxDropDown: maxDrop + 1,
    scafoldingBlocks: [bot.registry.itemsByName.dirt.id],
  })
  movements.exclusionAreasBreak.push((block) => (block.position && mayBreak(block) ? 0 : FORBIDDEN))
  movements.exclusionAreasPlace.push(({ position }) =>
    position && current().mayLeaveBlockIn(position) ? 0 : FORBIDDEN,
  )
  movements.exclusionAreasStep.push(({ position: at }) => (at && current().shuns(at.x, at.y, at.z) ? FORBIDDEN : 0))
  return movements
}

/**
 * The pathfinder reads thousands of blocks for each step. It gets a shared block per state, without biome or entity.
 * @param {Task} task
 */
function useLightBlocks({ bot, terrain }) {
  bot.blockAt = (point, extraInfos = true) => {
    if (extraInfos) return bot.world.getBlock(point)
    const position = point.floored()
    const { template } = terrain.atPoint(position)
    return template && Object.assign(Object.create(template), { position })
  }
}

/** @param {Task} task */
function startPlugins(task) {
  const { bot } = task
  if (!bot.pathfinder) useLightBlocks(task)
  bot.loadPlugins([
    require('mineflayer-pathfinder').pathfinder,
    require('mineflayer-tool').plugin,
    require('mineflayer-collectblock').plugin,
    require('mineflayer-pvp').plugin,
  ])
  // Left set, each would replace the policy with movements of its own.
  Object.assign(bot.collectBlock, { movements: null })
  Object.assign(bot.pvp, { movements: null })
  bot.pathfinder.tickTimeout = THINK_MS
  bot.pathfinder.setMovements(movementsFor(task))
}

/**
 * Their own `stop` calls wait for seconds, or stay latched.
 * @param {Bot} bot
 */
function stopPlugins(bot) {
  bot.pvp.forceStop()
  const { targets } = /** @type {any} */ (bot.collectBlock)
  targets.clear()
  bot.pathfinder.setGoal(null)
  bot.stopDigging()
  bot.clearControlStates()
}

module.exports = { startPlugins, stopPlugins }
