const { Failure, Task } = require('../../core/task')
const { toss } = require('../../hands/clicks')
const { nearest, within } = require('../../motion/goals')
const { settle, travel } = require('../../motion/travel')
const { allStacks, countItems } = require('../../world/items/inventory')
const { feetIn } = require('../../world/terrain/sight')
const { Toss } = require('../give/toss')

const AWAY = 5
const DETOUR_SECONDS = 15
const PICKUP_DELAY_MS = 2500
const APPEARING_MS = 1000
const THROW_BLOCKS = 3

/** @type {Skill<'discard', {home: Point}>} */
async function discard(task, { item, count, home }) {
  const { bot, body, terrain } = task
  const carried = () => countItems(bot)[item] ?? 0
  let discarded = 0
  task.report(
    () => ({ discarded: discarded > 0 ? { [item]: discarded } : {} }),
    () => ({ count: count - discarded, home }),
  )
  task.keep.add(item)
  await body.windows.confirm(task)
  if (count > 0 && carried() === 0) throw new Failure('missing_items', `There is no ${item} in the inventory.`)
  home ??= await settle(task)
  const start = feetIn(home)

  if (count > 0) {
    const away = nearest((cell) => feetIn(cell).xzDistanceTo(start) >= AWAY && terrain.canStand(cell.x, cell.y, cell.z))
    await travel(task, away, { detourSeconds: DETOUR_SECONDS })
    const ahead = bot.entity.position.minus(start).normalize()
    bot.look(Math.atan2(-ahead.x, -ahead.z), 0, true)
    await task.tick()
    const before = carried()
    const meant = Math.min(count, before)
    const thrown = new Toss(body, { [item]: meant }, bot.entity.position.plus(ahead.scaled(THROW_BLOCKS)))
    await task.body.windows.clickThrough(task, toss(allStacks(bot), { [item]: meant }))
    // Like items that the bot picks up meanwhile hide the toss from the inventory.
    const isOut = () => before - carried() === meant || thrown.appeared()[item] === meant
    discarded = (await new Task(body).until(isOut, APPEARING_MS)) ? meant : Math.max(0, before - carried())
    if (discarded === 0) throw new Failure('refused', 'The server did not allow the toss.')
  }
  const takenBack = () => Toss.lastOf(body)?.takenBack() ?? 0
  // A bot that could not get away picks its items up again.
  if (bot.entity.position.xzDistanceTo(start) < AWAY / 2) await task.until(takenBack, PICKUP_DELAY_MS)
  await travel(task, within(start, 0), { detourSeconds: DETOUR_SECONDS })
  await body.windows.confirm(task)
  Toss.lastOf(body)?.close()
  if (takenBack() > 0) {
    discarded = Math.max(0, discarded - takenBack())
    throw new Failure('no_room', `Discarded ${discarded} of ${count} ${item}: there is no room to get away from them.`)
  }
  if (discarded < count) throw new Failure('missing_items', `Discarded ${discarded} of ${count} ${item}: that was all.`)
  return `Discarded ${count} ${item}.`
}

module.exports = { skills: { discard } }
