const assert = require('node:assert/strict')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { test } = require('node:test')
const { SaveFolder } = require('../../world/minehive_world/save-folder')
const { steppedWorld } = require('./clients')

test('a save that runs out of room leaves the last one whole, and the next has everything', (t) => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'world-'))
  t.after(() => fs.rmSync(root, { recursive: true }))
  const files = () =>
    fs
      .readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((each) => each.isFile())
      .map((each) => [each.name, fs.readFileSync(path.join(each.parentPath, each.name))])
  const { run, world } = steppedWorld([], { folder: new SaveFolder(root) })
  run('setblock 0 -60 0 stone')
  world.emit('save')
  const saved = files()

  run('setblock 0 -60 0 gold_block')
  run('time set 6000')
  const write = fs.writeFileSync
  const full = t.mock.method(fs, 'writeFileSync', (/** @type {string} */ file, /** @type {string} */ content) => {
    write(file, content)
    if (file.includes('players')) throw Object.assign(new Error('no space'), { code: 'ENOSPC' })
  })
  assert.throws(() => world.emit('save'), { message: /the disk is full/, exitStatus: 28 })
  assert.deepEqual(files(), saved)

  full.mock.restore()
  world.emit('save')
  const again = steppedWorld([], { folder: new SaveFolder(root) })
  assert.match(again.run('execute if block 0 -60 0 gold_block'), /passed/)
})
