// A plain client that stands in for a person: it says each JSON string of its input and prints what players say.
// A line {item, count, to} has it toss items towards a player, and a line {x, y, z} has it look at that point.
// A line {use: {x, y, z}} has it click that block.
const readline = require('node:readline')
const { setTimeout: sleep } = require('node:timers/promises')
const mineflayer = require('mineflayer')
const { sendTickEnds } = require('../../services/bot-runtime/minehive_runtime/body/client/mends/tick-end')
const { useOn } = require('../../services/bot-runtime/minehive_runtime/body/hands/placing')
const { GameChat } = require('../world/game-chat')

const TWO_TICKS_MS = 100
const LONGEST_LINE = 256

const [host, port, username] = process.argv.slice(2)
// It stands where it is put, and physics would be most of its work.
const options = { defaultChatPatterns: false, physicsEnabled: false }
const bot = mineflayer.createBot({ host, port: Number(port), username, ...options })
bot.loadPlugin(sendTickEnds)
const print = (record) => console.log(JSON.stringify(record))

const chat = new GameChat(bot._client)
bot.once('spawn', () => {
  // It signs its lines, as the host of a LAN world does. A real server would refuse a key that is not from Mojang.
  if (!process.env.MINEHIVE_TEST_SERVER) chat.openSession()
  print({ joined: true })
})
bot._client.on('playerChat', ({ sender, plainMessage, type }) => {
  const name = Object.values(bot.players).find((player) => player.uuid === sender)?.username
  const style = bot.registry.chatFormattingById[type?.chatType ?? type]?.name ?? ''
  if (name !== username && !style.includes('outgoing'))
    print({ name, text: plainMessage, whisper: style.includes('msg') })
})

async function toss({ item, count, to }) {
  const isReady = () => bot.players[to]?.entity && bot.inventory.items().some(({ name }) => name === item)
  while (!isReady()) await sleep(TWO_TICKS_MS)
  await bot.lookAt(bot.players[to].entity.position.offset(0, 1, 0), true)
  await sleep(TWO_TICKS_MS)
  await bot.toss(bot.registry.itemsByName[item].id, null, count)
}

/** As mineflayer does, cuts what is too long for one line. */
function say(text) {
  for (let at = 0; at < text.length; at += LONGEST_LINE) chat.say(text.slice(at, at + LONGEST_LINE))
}

const face = ({ x, y, z }) => bot.lookAt(bot.entity.position.clone().set(x, y, z), true)

function obey(wish) {
  if (typeof wish === 'string') return say(wish)
  if (wish.use) return useOn(bot, wish.use, 1)
  return wish.item ? toss(wish) : face(wish)
}

readline
  .createInterface({ input: process.stdin })
  .on('line', (line) => obey(JSON.parse(line)))
  .on('close', () => process.exit(0))
