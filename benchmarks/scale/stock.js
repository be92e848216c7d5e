// The baseline: stock mineflayer with the runtime's plugins and view distance, and every other setting at its default.
// node stock.js GAME_PORT PORT. It takes POST /NAME to join, /NAME/X/Y/Z to walk and /NAME/halt, and answers when done.

const { once } = require('node:events')
const { createServer } = require('node:http')
const mineflayer = require('mineflayer')
const { goals, pathfinder } = require('mineflayer-pathfinder')
const { sendTickEnds } = require('../../services/bot-runtime/minehive_runtime/body/client/mends/tick-end')
const { timeTicks } = require('./lateness')

const REJOIN_MS = 2000

const [gamePort, port] = process.argv.slice(2).map(Number)
/** @type {Map<string, import('mineflayer').Bot>} */
const bots = new Map()

/** @param {string} username */
async function join(username) {
  const bot = mineflayer.createBot({ username, host: '127.0.0.1', port: gamePort, version: '1.21.4', viewDistance: 5 })
  bot.loadPlugins([
    // Without it the practice world kicks them.
    sendTickEnds,
    pathfinder,
    require('mineflayer-tool').plugin,
    require('mineflayer-collectblock').plugin,
    require('mineflayer-pvp').plugin,
    require('mineflayer-armor-manager'),
    require('mineflayer-auto-eat').loader,
  ])
  timeTicks(bot)
  bots.set(username, bot)
  bot.once('end', () => setTimeout(join, REJOIN_MS, username))
  await once(bot, 'spawn')
  bot.autoEat.enableAuto()
}

createServer(async ({ url = '' }, response) => {
  const [name, ...cell] = url.slice(1).split('/')
  const [x, y, z] = cell.map(Number)
  try {
    if (cell[0] === 'halt') bots.get(name)?.pathfinder.setGoal(null)
    else if (cell.length > 0) await bots.get(name)?.pathfinder.goto(new goals.GoalNear(x, y, z, 1))
    else if (name) await join(name)
  } catch (error) {
    response.write(String(error))
  }
  response.end()
}).listen(port, '127.0.0.1')
