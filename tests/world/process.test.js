const assert = require('node:assert/strict')
const { once } = require('node:events')
const fs = require('node:fs')
const net = require('node:net')
const os = require('node:os')
const path = require('node:path')
const { test } = require('node:test')
const { join, until } = require('./clients')
const { launchWorld, startPracticeWorld } = require('./harness')

function temporaryFolder(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'minehive-world-'))
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }))
  return folder
}

async function refusal(flags, env) {
  const { code, stderr } = await launchWorld(flags, env).ready.then(assert.fail, (error) => error)
  assert.ok(code > 0)
  return stderr
}

test('a saved world keeps its seed, blocks, players, operators and dropped items', async (t) => {
  const folder = temporaryFolder(t)
  const first = await startPracticeWorld({ seed: '-9007199254740993', folder })
  t.after(first.stop)
  const al = await join(first, 'Al')
  const setUp = ['fill -2 150 -2 2 150 2 oak_log[axis=z]', 'tp Al 1 151 -1', 'give Al iron_axe[damage=7]', 'op Al']
  for (const command of [...setUp, 'setblock 9 200 9 gold_block', 'setblock 9 200 9 air destroy'])
    await first.rcon(command)
  await until(() => al.entity.position.y === 151)
  const questions = [
    'seed',
    'data get entity Al Pos',
    'data get entity Al Inventory',
    'data get entity @n[type=item] Item',
  ]
  const answers = await Promise.all(questions.map(first.rcon))
  assert.equal(answers[0], 'Seed: [-9007199254740993]')
  await first.stop()

  const second = await startPracticeWorld({ seed: 5, folder })
  t.after(second.stop)
  await join(second, 'Al')
  assert.deepEqual(await Promise.all(questions.map(second.rcon)), answers)
  assert.equal(await second.rcon('execute if block -2 150 2 oak_log[axis=z]'), 'Test passed')
  assert.match(await second.rcon('op Al'), /already is an operator/)
  await second.stop()
})

test('a save from a later release, or a damaged one, is refused and left alone', async (t) => {
  const folder = temporaryFolder(t)
  const file = path.join(folder, 'world.json')
  for (const [content, message] of [
    ['\ufeff{"format": 99}', /^The world in .* has format 99.*Upgrade.*\n$/],
    ['{"form', /^Cannot read .*world.json.*backup.*\n$/],
  ]) {
    fs.writeFileSync(file, content)
    assert.match(await refusal(['--port', '0', '--folder', folder]), message)
    assert.equal(fs.readFileSync(file, 'utf8'), content)
  }
})

test('a busy port gives one line that names it and its flag', async (t) => {
  const holder = net.createServer().listen(0, '127.0.0.1')
  t.after(() => holder.close())
  await once(holder, 'listening')
  const { port } = holder.address()
  for (const [busy, free] of [
    ['--port', '--rcon-port'],
    ['--rcon-port', '--port'],
  ]) {
    const message = await refusal([busy, String(port), free, '0', '--flat'], { MINEHIVE_RCON_PASSWORD: 'secret' })
    assert.match(message, new RegExp(`^Port ${port} on 127.0.0.1 is already in use.* ${busy}\\.\\n$`))
  }
})

test('bad flags and a missing Node say what to change', async () => {
  assert.match(await refusal(['--port', '70000']), /'70000' is not a port/)
  assert.match(await refusal(['--rcon-port', '0'], { MINEHIVE_RCON_PASSWORD: '' }), /set MINEHIVE_RCON_PASSWORD/)
  assert.match(await refusal([], { NODE_BIN: 'no-such-node' }), /^Cannot find Node.*NODE_BIN.*\n$/)
})

test('bytes that are no packets do not end the world, and killing it leaves no process', async (t) => {
  const { child, ready, ended } = launchWorld(['--port', '0', '--flat'], { MINEHIVE_RCON_PASSWORD: '' })
  t.after(() => child.kill())
  const { port, rcon_port: rconPort } = await ready
  assert.equal(rconPort, null)
  for (const bytes of ['GET / HTTP/1.1\r\n\r\n', Buffer.alloc(20, 0xff), Buffer.from([2, 0, 0x80])]) {
    const socket = net.connect(port, '127.0.0.1').on('error', () => {})
    await new Promise((resolve) => socket.end(bytes, resolve).unref())
  }
  const al = await join({ host: '127.0.0.1', port }, 'Al')
  assert.equal(al.entity.position.y, -60)
  al.on('error', () => {})
  const disconnected = new Promise((resolve) => al.once('end', resolve))
  child.kill('SIGKILL')
  // The child's pipes close only when every process that holds them has gone.
  await Promise.all([ended, disconnected])
})
