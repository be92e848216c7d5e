// A foreign bot that knows only the chat format: node requests-client.js HOST PORT NAME BOT
// It asks BOT for five iron, pays what BOT asks it to give, and ignores any other request.
const mineflayer = require('mineflayer')
const { sendTickEnds } = require('../services/bot-runtime/minehive_runtime/body/client/mends/tick-end')

const [host, port, username, partner] = process.argv.slice(2)
const bot = mineflayer.createBot({ host, port: Number(port), username })
bot.loadPlugin(sendTickEnds)

/**
 * @param {string} id
 * @param {{item: string, count: number}} params
 */
async function give(id, { item, count }) {
  await bot.lookAt(bot.players[partner].entity.position.offset(0, 1, 0), true)
  await bot.waitForTicks(2)
  await bot.toss(bot.registry.itemsByName[item].id, null, count)
  bot.chat(`@${partner} RES:${id} {"success":true,"result":"tossed"}`)
}

bot.on('chat', (speaker, line) => {
  const [, to, keyword, id, rest] = /^@(\w+) (REQ|RES):(\w+) (.*)$/.exec(line) ?? []
  if (speaker !== partner || to !== username) return
  if (keyword === 'RES') console.log(line)
  else if (rest.startsWith('give ')) give(id, JSON.parse(rest.slice('give '.length)))
})
bot.once('spawn', () => console.log('joined'))
process.stdin
  .once('data', () => bot.chat(`@${partner} REQ:abc123 give {"item":"iron_ingot","count":5}`))
  .on('end', () => process.exit(0))
