// Finding out what became of items after a step that was cut short.

const { amounts, spot } = require('../../core/words')
const { withinTicks } = require('../../hands/effects')
const { contents, stationSlots } = require('../../hands/moving-items')
const { contentOf } = require('../../world/items/drops')
const { countItems, isEmpty, sum, surplus, tally } = require('../../world/items/inventory')
const { fetchDrops } = require('../gather/fetch-drops')
const { FURNACE } = require('../make/furnace')
const { OpenFurnace } = require('../make/open-furnace')
const { CHESTS, openAt } = require('../use/stations')

/** A tossed item can be picked up after 40 ticks. */
const FLIGHT_TICKS = 50
const NEARBY = 10

/** @type {Pick<import('../use/stations').Kind, 'label' | 'wants'>} */
const CONTAINER = { label: 'chest or furnace', wants: (state) => CHESTS.test(state.name) || FURNACE.wants(state) }

/** @type {Skill<'recount'>} */
async function recount(task, { expected, player, at, smelting }) {
  const { bot, body } = task
  /** @type {Items} */
  let received = {}
  /** @type {Reports.Recounted} */
  let found = {}
  task.report(
    () => ({ ...found, received }),
    () => ({ expected: surplus(expected, received) }),
  )
  task.keep = new Set(Object.keys(expected))
  task.isPatient = true
  const lacking = () => surplus(surplus(expected, received), countItems(bot))
  /** A larger stack is somebody else's.
   * @param {Entity | undefined} entity */
  const mayBeOurs = (entity) => {
    const stack =
      entity?.name === 'item' && entity.position.distanceTo(bot.entity.position) < NEARBY && contentOf(entity)
    return Boolean(stack && stack.count <= (lacking()[stack.name] ?? 0))
  }
  const lying = () => Object.values(bot.entities).filter(mayBeOurs)
  /** @param {import('../give/toss').Collect} packet */
  const onCollect = ({ collectedEntityId, collectorEntityId, pickupItemCount }) => {
    const drop = bot.entities[collectedEntityId]
    if (!player || bot.entities[collectorEntityId]?.username !== player || !mayBeOurs(drop)) return
    received = sum(received, { [contentOf(drop)?.name ?? '']: pickupItemCount })
  }

  bot._client.on('collect', onCollect)
  try {
    await body.windows.confirm(task)
    if (!(await withinTicks(task, () => isEmpty(lacking()), FLIGHT_TICKS))) {
      for (const drop of lying()) if (mayBeOurs(drop)) await fetchDrops(task, [drop])
    }
    await body.windows.confirm(task)
  } finally {
    bot._client.off('collect', onCollect)
  }
  const [gone, left] = [lacking(), lying()]
  found = {
    held: countItems(bot),
    lying: tally(left.flatMap((drop) => contentOf(drop) ?? [])),
    ...(left.length > 0 && { lying_at: spot(left[0].position) }),
  }
  if (isEmpty(gone)) return 'Every item is accounted for.'
  if (!at) return `${amounts(gone)} is not in the inventory.`
  const window = await openAt(task, CONTAINER, at)
  const held = contents(window, stationSlots(window))
  const state = task.terrain.atPoint(at)
  found = { ...found, contents: held }
  if (smelting && FURNACE.wants(state)) new OpenFurnace(task, at, window).recognise(smelting, gone)
  return `${amounts(gone)} left the inventory, and the ${state.name} at ${spot(at)} holds ${amounts(held)}.`
}

module.exports = { skills: { recount } }
