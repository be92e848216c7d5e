// What a burrow is dug out of, shut with and filled with.

const { harvestObstacle } = require('../../hands/tools')
const { countItems, roomFor } = require('../../world/items/inventory')
const { RUBBLE } = require('../../world/items/spoil')
const { SOIL } = require('../../world/marks')

/** These drop as they are. */
const FIRM = ['dirt', 'coarse_dirt', 'rooted_dirt', 'mud', 'moss_block', 'terracotta', 'sandstone', 'red_sandstone']
const SANDS = ['sand', 'red_sand']
const LOOSE = [...SANDS, 'gravel']
const LIDS = [...new Set([...FIRM, ...Object.values(RUBBLE).flatMap((item) => item ?? [])])]

/** @type {(bot: Bot, state: State) => string | undefined} what the bot would get of a block, if that can go back in */
function spoilOf(bot, { name }) {
  const item = SOIL.test(name) ? 'dirt' : FIRM.includes(name) || LOOSE.includes(name) ? name : RUBBLE[name]
  return item && !harvestObstacle(bot, name) && roomFor(bot, item) > 0 ? item : undefined
}

/** @type {(bot: Bot, items: (string | undefined)[]) => string | undefined} */
function firstCarried(bot, items) {
  const carried = countItems(bot)
  return items.find((item) => item && carried[item])
}

/**
 * Something that does not fall. What the bot did not dig for it is only borrowed, so it has to come off whole again.
 * @type {(bot: Bot, dug?: (string | undefined)[]) => string | undefined}
 */
function lidAmong(bot, dug = []) {
  const borrowed = LIDS.filter((item) => item.endsWith('sandstone') || !harvestObstacle(bot, item))
  return firstCarried(bot, [...dug.filter((item) => item && LIDS.includes(item)), ...borrowed])
}

/** @type {(bot: Bot, dug: (string | undefined)[]) => string | undefined} the first of these, or else any earth */
const fillingAmong = (bot, dug) => firstCarried(bot, [...dug, 'dirt', ...LOOSE, ...LIDS])

module.exports = { LIDS, SANDS, fillingAmong, lidAmong, spoilOf }
