const assert = require('node:assert/strict')
const { once } = require('node:events')
const { after, before, describe, test } = require('node:test')
const fc = require('fast-check')
const { createClient } = require('minecraft-protocol')
const nbt = require('prismarine-nbt')
const { messageIn } = require('../../world/minehive_world/signing/command-tree')
const { LastSeen } = require('../../world/minehive_world/signing/last-seen')
const { speak } = require('../../world/minehive_world/speech')
const { steppedWorld, until } = require('./clients')
const { GameChat } = require('./game-chat')
const { startPracticeWorld } = require('./harness')

const INVALID = { message: 'multiplayer.disconnect.chat_validation_failed' }
const signature = (number) => Buffer.from([number >> 8, number & 0xff])

/** The newest `count` places of the window. */
function newest(count) {
  const bits = Buffer.alloc(3)
  bits.writeUIntLE(2 ** 20 - 2 ** (20 - count), 0, 3)
  return bits
}

function afterLines(count) {
  const lastSeen = new LastSeen()
  for (let line = 1; line <= count; line++) lastSeen.add(signature(line))
  return lastSeen
}

describe('the lines that a client has seen', () => {
  test('a true report is accepted after any history, and gives the last 20 lines in order', async () => {
    const steps = fc.array(fc.tuple(fc.nat(30), fc.boolean()), { maxLength: 20 })
    await fc.assert(
      fc.property(steps, (history) => {
        const lastSeen = new LastSeen()
        const sent = []
        for (const [offset, speaks] of history) {
          for (let line = 0; line < offset; line++) lastSeen.add(sent[sent.push(signature(sent.length)) - 1])
          const window = sent.slice(-20)
          if (speaks) assert.deepEqual(lastSeen.apply({ offset, acknowledged: newest(window.length) }), window)
          else lastSeen.advance(offset)
        }
        assert.throws(() => lastSeen.advance(1), INVALID)
      }),
      { seed: 1 },
    )
  })

  test('a client may skip a line, but not invent one, take one back or reach beyond the window', () => {
    assert.deepEqual(afterLines(2).apply({ offset: 2, acknowledged: newest(1) }), [signature(2)])
    assert.throws(() => afterLines(1).apply({ offset: 0, acknowledged: newest(1) }), INVALID)
    assert.throws(() => afterLines(1).apply({ offset: -1, acknowledged: newest(0) }), INVALID)
    assert.throws(() => afterLines(0).apply({ offset: 0, acknowledged: Buffer.from([0, 0, 0x10]) }), INVALID)
    for (const [first, second] of [
      [1, 0],
      [0, 1],
    ]) {
      const lastSeen = afterLines(1)
      lastSeen.apply({ offset: 1, acknowledged: newest(first) })
      assert.throws(() => lastSeen.apply({ offset: 0, acknowledged: newest(second) }), INVALID)
    }
  })

  test("a checksum is Java's hash of the signatures, or 0", () => {
    // Arrays.hashCode gives 962 for {0, 1} and 963 for {0, 2}, and 31 * (31 + 962) + 963 = 0x7c02.
    const check = (checksum) => () => afterLines(2).apply({ offset: 2, acknowledged: newest(2), checksum })
    assert.doesNotThrow(check(2))
    assert.doesNotThrow(check(0))
    assert.throws(check(3), INVALID)
  })

  test('4,096 entries may be tracked, of which 20 are the window', () => {
    assert.deepEqual([afterLines(4076).isOverdue, afterLines(4077).isOverdue], [false, true])
  })
})

test('the message of a command is what follows its targets', () => {
  const commands = ['say a b', 'w Al a b', 'tell @a[name=Al, limit=1] a b', 'msg Al', 'list', 'execute run say a']
  assert.deepEqual(commands.map(messageIn), ['a b', 'a b', 'a b', undefined, undefined, undefined])
})

describe('signed chat in the practice world', () => {
  let world
  let players = 0
  before(async () => {
    world = await startPracticeWorld({ flat: true })
  })
  after(() => world.stop())

  async function join(t, { hasKey = true, expiry } = {}) {
    const name = `Player${++players}`
    const chat = new GameChat(createClient({ host: world.host, port: world.port, username: name, version: '1.21.4' }))
    const { client } = chat
    t.after(() => client.end())
    Object.assign(chat, { name, told: [], nameless: [] })
    client.on('system_chat', ({ content }) => chat.told.push(nbt.simplify(content).translate))
    client.on('profileless_chat', ({ message }) => chat.nameless.push(nbt.simplify(message).text))
    client.on('kick_disconnect', ({ reason }) => Object.assign(chat, { kick: nbt.simplify(reason).translate }))
    await once(client, 'update_health')
    if (hasKey) chat.openSession(expiry)
    return chat
  }

  test('lines, whispers and /say keep their signatures, for a latecomer too', async (t) => {
    const [al, bo] = [await join(t), await join(t)]
    await world.rcon(`op ${al.name}`)
    al.say('one')
    await until(() => bo.heard.length === 1)
    const cy = await join(t, { hasKey: false })
    bo.say('two')
    await until(() => al.heard.length === 2)
    al.say('/tell @a three')
    al.say('/say four')
    await until(() => cy.heard.length === 3)
    cy.say(`/w ${al.name} five`)
    al.say('six')
    await until(() => cy.heard.length === 5)
    const lines = Object.fromEntries(cy.heard.map(({ text, isAuthentic }) => [text, isAuthentic]))
    assert.deepEqual(lines, { two: true, three: true, four: true, five: false, six: true })
    assert.equal(cy.heard.find(({ text }) => text === 'five').sender, cy.client.uuid)
  })

  test('a whisper in the unsigned packet has no sender', async (t) => {
    const [al, bo] = [await join(t), await join(t)]
    al.client.write('chat_command', { command: `tell ${bo.name} psst` })
    await until(() => bo.nameless.includes('psst'))
    assert.deepEqual(bo.heard, [])
  })

  test('a faulty line is dropped with a reason, and some faults end the session', async (t) => {
    const strayArgument = { argumentSignatures: [{ argumentName: 'other', signature: Buffer.alloc(256) }] }
    for (const [line, changes, reason] of [
      ['hi', { message: 'ho' }, 'invalid_signature'],
      ['hi', { timestamp: 1n }, 'out_of_order_chat'],
      ['/msg @s hi', strayArgument, 'invalid_command_signature'],
    ]) {
      const al = await join(t)
      al.say('first')
      al.say(line, changes)
      al.say('next')
      await until(() => al.told.includes('chat.disabled.chain_broken'))
      assert.ok(al.told.includes(`chat.disabled.${reason}`))
      assert.equal(al.heard.length, 1)
    }
    const expired = await join(t, { expiry: 1 })
    expired.say('hi', { signature: undefined })
    expired.say('hi')
    await until(() => expired.told.includes('chat.disabled.expiredProfileKey'))
    assert.ok(expired.told.includes('chat.disabled.missingProfileKey'))
  })

  test('a false report, a key that is none and an older key get a kick', async (t) => {
    const noKey = {
      sessionUUID: '0'.repeat(32),
      expireTime: 1n,
      publicKey: Buffer.alloc(9),
      signature: Buffer.alloc(9),
    }
    for (const [misstep, reason] of [
      [(al) => al.say('hi', { offset: 1 }), 'chat_validation_failed'],
      [(al) => al.client.write('message_acknowledgement', { count: 1 }), 'chat_validation_failed'],
      [(al) => al.client.write('chat_session_update', noKey), 'invalid_public_key_signature'],
      [(al) => al.openSession(Date.now()), 'expired_public_key'],
    ]) {
      const al = await join(t)
      misstep(al)
      assert.equal(await until(() => al.kick), `multiplayer.disconnect.${reason}`)
    }
  })
})

test('a player who never acknowledges is kicked at the 4,077th line', () => {
  const { world, al } = steppedWorld()
  let lines = 0
  while (world.players.has(al) && lines++ < 5000) {
    const signed = Buffer.concat([signature(lines)], 256)
    const line = { sender: al.uuid, index: lines, signature: signed, text: 'hi', timestamp: 0n, salt: 0n, lastSeen: [] }
    speak(world, { speaker: 'Bo', type: 'chat', line })
  }
  assert.equal(lines, 4077)
})
