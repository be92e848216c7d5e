// When a bot that is at work should make a new pickaxe.

const { pickaxeUses } = require('../hands/tools')

/** Enough to dig the rock for the next one, and a niche for the table. */
const LAST_USES = 5
const AT_WORK_MS = 120_000

/** @param {BotBody} body */
const isPickaxeSpent = ({ bot, memory }) =>
  performance.now() - memory.pickedAt < AT_WORK_MS && pickaxeUses(bot) <= LAST_USES

module.exports = { isPickaxeSpent }
