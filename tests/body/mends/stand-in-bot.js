const { once } = require('node:events')
const mineflayer = require('mineflayer')
const { startStandIn } = require('../../support/stand-in-server')

/** A bot of the stock library, with at most one mend, that has spawned on a stand-in. */
async function standInBot(test, mend = () => {}) {
  const { host, port, visits, stop } = await startStandIn((visit) => visit.letIn())
  const bot = mineflayer.createBot({ host, port, username: 'Stock', version: '1.21.4', hideErrors: true })
  mend(bot)
  test.after(stop)
  await once(bot, 'spawn')
  const [visit] = visits
  /** Afterwards each side has handled all that the other sent before. */
  function caughtUp() {
    visit.write('ping', { id: 1 })
    return visit.next('pong')
  }
  return { bot, visit, caughtUp }
}

module.exports = { standInBot }
