// A plain client that stands in for a person: it says each JSON line of its input and prints what players say.
const readline = require('node:readline')
const mineflayer = require('mineflayer')

const [host, port, username] = process.argv.slice(2)
const bot = mineflayer.createBot({ host, port: Number(port), username, defaultChatPatterns: false })
const print = (record) => console.log(JSON.stringify(record))

bot.once('spawn', () => print({ joined: true }))
bot._client.on('playerChat', ({ sender, plainMessage, type }) => {
  const name = Object.values(bot.players).find((player) => player.uuid === sender)?.username
  const style = bot.registry.chatFormattingById[type?.chatType ?? type]?.name ?? ''
  if (name !== username && !style.includes('outgoing'))
    print({ name, text: plainMessage, whisper: style.includes('msg') })
})
readline
  .createInterface({ input: process.stdin })
  .on('line', (line) => bot.chat(JSON.parse(line)))
  .on('close', () => process.exit(0))
