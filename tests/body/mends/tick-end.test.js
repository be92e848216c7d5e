const assert = require('node:assert/strict')
const { EventEmitter } = require('node:events')
const { it } = require('node:test')
const fc = require('fast-check')
const { sendTickEnds } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/tick-end')
const { botOnFloor } = require('./bot-on-floor')

const LETTERS = { position: 'M', position_look: 'M', look: 'M', flying: 'M', tick_end: '.' }
const spelled = (names) => names.map((name) => LETTERS[name] ?? '').join('')

/** Rests, walks, is teleported and rests again. Returns its moves and ends of ticks, and how many ticks it had. */
async function stroll(test, version, mend) {
  let ticks = 0
  const { bot, heard, tell, teleport } = await botOnFloor(test, version, (bot) => {
    mend?.(bot)
    bot.on('physicsTick', () => ticks++)
  })
  bot.setControlState('forward', true)
  await bot.waitForTicks(4)
  await teleport()
  bot.clearControlStates()
  await bot.waitForTicks(8)
  const ticksSoFar = ticks
  await tell()
  return { sent: spelled(heard), ticks: ticksSoFar }
}

it('is still needed: the stock library ends no tick', async (test) => {
  assert.match((await stroll(test, '26.1')).sent, /^M{4,}$/)
})

for (const version of ['1.21.3', '26.1']) {
  it(`ends every tick on ${version}, also at rest, and has one move in each at most`, async (test) => {
    const { sent, ticks } = await stroll(test, version, sendTickEnds)
    assert.doesNotMatch(sent, /MM/)
    assert.ok(sent.replaceAll('M', '').length >= ticks, sent)
  })
}

it('sends none to a version without the packet', async (test) => {
  assert.match((await stroll(test, '1.21.1', sendTickEnds)).sent, /^M{4,}$/)
})

function bareBot() {
  const sent = []
  const client = { state: 'play', write: (name) => sent.push(name) }
  const bot = Object.assign(new EventEmitter(), { _client: client, supportFeature: () => true })
  sendTickEnds(bot)
  return { sent, client, bot }
}

it('keeps each packet in its own tick, however ticks bunch up or rest', async () => {
  const tick = fc.record({ sends: fc.constantFrom([], [], ['look'], ['chat', 'position']), bunched: fc.boolean() })
  const property = fc.asyncProperty(fc.array(tick, { maxLength: 100, size: 'max' }), async (ticks) => {
    const { sent, client, bot } = bareBot()
    for (const { sends, bunched } of ticks) {
      bot.emit('physicsTick')
      for (const name of sends) client.write(name)
      if (!bunched) await new Promise(setImmediate)
    }
    await new Promise(setImmediate)
    const expected = ticks.flatMap(({ sends }) => [...sends, 'tick_end'])
    assert.ok(expected.length - sent.length < 20)
    client.write('chat')
    assert.deepEqual(sent, [...expected, 'chat'])
  })
  await fc.assert(property, { seed: 1, numRuns: 50 })
})

it('holds back no more than a second of them', async () => {
  const { sent, bot } = bareBot()
  for (let tick = 0; tick < 45; tick++) bot.emit('physicsTick')
  assert.equal(sent.length, 40)
})

it('sends none that were held back once the bot has left the game for a configuration', async () => {
  const { sent, client, bot } = bareBot()
  bot.emit('physicsTick')
  await new Promise(setImmediate)
  client.state = 'configuration'
  client.write('settings')
  assert.deepEqual(sent, ['settings'])
})
