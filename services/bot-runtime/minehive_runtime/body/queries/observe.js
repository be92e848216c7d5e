const { enchantmentLevel, enchantmentsOn, isEnchanted } = require('../client/mends/enchantments')
const { SPARED_USES, isSpent } = require('../hands/tools')
const { positionOf } = require('../senses/senses')
const { findHerds, findMonsters } = require('../senses/survey/creatures')
const { surveyLand } = require('../senses/survey/land')
const { surveyPortals } = require('../senses/survey/portals')
const { findSpills } = require('../senses/survey/spilled')
const { findTrap } = require('../senses/trap')
const { PLOT } = require('../world/belongings/belongings')
const { allStacks, countItems, ownStacks, tally } = require('../world/items/inventory')
const { findMerchants } = require('../world/villagers')

/** As far as the pool tells a plan of. */
const PLANNED_BLOCKS = 200

/** @type {(bot: Bot, item: Item) => boolean} */
const isSilken = (bot, item) =>
  /^(iron|diamond|netherite)_pickaxe$/.test(item.name) && enchantmentLevel(bot, item, 'silk_touch') > 0

/** @type {(bot: Bot, item: Item) => boolean} */
const canDigWhole = (bot, item) => isSilken(bot, item) && !isSpent(item)

/** @param {Bot} bot */
function wearOf(bot) {
  const stacks = /** @type {Item[]} */ (allStacks(bot))
  const worn = stacks.filter((item) => item.maxDurability && item.durabilityUsed > 0 && !canDigWhole(bot, item))
  /** @param {Item} item */
  const lost = (item) => Math.min(item.maxDurability, item.durabilityUsed + (isEnchanted(item) ? SPARED_USES : 0))
  return tally(worn.map((item) => ({ name: item.name, count: lost(item) })))
}

/** @param {Bot} bot */
function playersInSight(bot) {
  const others = Object.values(bot.players).filter(({ entity }) => entity && entity !== bot.entity)
  return Object.fromEntries(others.map(({ username, entity }) => [username, { ...entity.position }]))
}

/** @param {Bot} bot */
function conditionsOf({ food, game, time }) {
  return {
    food,
    time_of_day: game.dimension === 'overworld' ? time.timeOfDay : null,
    has_day_cycle: time.doDaylightCycle,
    is_harmless: game.difficulty === 'peaceful' || game.gameMode === 'creative',
  }
}

/** @type {Query<'observe'>} */
async function observe(task, { blocks, radius, checks_way_out }) {
  const { bot, body } = task
  await body.awareness.wounds.settle(task)
  const trap = checks_way_out ? await findTrap(task) : null
  const { lava, ...land } = await surveyLand(task, blocks, Math.ceil(radius))
  const inventory = body.busy ? countItems(bot) : await body.windows.confirm(task)
  body.memory.spoil.show()
  return {
    ...land,
    ...(await surveyPortals(task, blocks)),
    position: body.locator.placeOf(positionOf(bot)),
    inventory,
    wear: wearOf(bot),
    silk_touch: tally(ownStacks(bot).filter((item) => canDigWhole(bot, item))),
    spent_silk_touch: ownStacks(bot).find((item) => isSilken(bot, item) && isSpent(item))?.name,
    has_silk_book: ownStacks(bot).some(
      (item) => item.name === 'enchanted_book' && enchantmentsOn(bot, item).silk_touch,
    ),
    level: bot.experience.level ?? 0,
    herds: findHerds(body),
    merchants: findMerchants(body),
    dangers: [...lava.map((position) => ({ what: 'lava', position })), ...findMonsters(body)],
    spills: findSpills(body),
    trap,
    conditions: conditionsOf(bot),
    players: playersInSight(bot),
    belongings: body.belongings
      .within(PLANNED_BLOCKS)
      .filter(({ block, laid }) => !laid && !/torch|crafting_table/.test(block) && !PLOT.test(block)),
    grants: body.rules.grants,
    is_creative: bot.game.gameMode === 'creative',
    world: body.locator.world,
    seed: body.locator.seed,
    tick: bot.time.age,
  }
}

module.exports = { queries: { observe } }
