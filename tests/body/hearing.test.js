const assert = require('node:assert/strict')
const { test } = require('node:test')
const nbt = require('prismarine-nbt')
const { Bridge, VERSION, eventually } = require('./bridge')
const { ChatServer, text } = require('./chat-server')

const [CHAT, WHISPER, OUTGOING, SAY] = [0, 2, 3, 4]

const translated = (key, ...values) =>
  nbt.comp({ translate: nbt.string(key), with: nbt.list(nbt.comp(values.map((value) => text(value).value))) })

test('lines without a UUID are passed on only if they name another player, and never with proof', async (t) => {
  const bridge = new Bridge()
  const server = await ChatServer.start(t, VERSION)
  await Promise.all([server.joinPlayer('Pat'), server.joinPlayer('.Bed'), server.joinBody(bridge, 'Bot')])
  const client = server.players.get('Bot')
  const system = (content, isActionBar = false) => client.write('system_chat', { content, isActionBar })
  const named = (name, chatType, words) =>
    client.write('profileless_chat', { message: text(words), type: { chatType }, name: text(name) })

  system(text('<Pat> above the hotbar'), true)
  system(translated('death.attack.player', 'Pat', 'Bot'))
  for (const words of ['<Bot> Pat: my own echo', '<Patrick> away', '<constructor> hi']) system(text(words))
  named('Server', CHAT, 'hi')
  named('Pat', SAY, 'from a command block of that name')
  named('Bot', OUTGOING, 'my own whisper')
  system(text('§6[Boss] §x§f§f§0§0§0§0Pat§r: .Bed, hi'))
  system(translated('chat.type.text', '.Bed', 'Pat?'))
  named('Pat', WHISPER, 'psst')

  await eventually(() => bridge.framesOf('Bot', 'chat').length > 0)
  assert.deepEqual(bridge.framesOf('Bot', 'chat'), [
    { bot: 'Bot', kind: 'chat', uuid: null, name: 'Pat', text: 'psst', whisper: true },
  ])
  assert.deepEqual(
    bridge.framesOf('Bot', 'system_line').map((line) => [line.first_named, line.text]),
    [
      ['Pat', '[Boss] Pat: .Bed, hi'],
      ['.Bed', '<.Bed> Pat?'],
    ],
  )
})
