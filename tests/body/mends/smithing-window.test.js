const assert = require('node:assert/strict')
const { EventEmitter } = require('node:events')
const { test } = require('node:test')
const loadWindows = require('prismarine-windows')
const {
  mendSmithingWindow,
} = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/smithing-window')

test('the stock smithing window lacks a slot, and a bot adds it once', () => {
  const window = loadWindows('1.21.4').createWindow(1, 'minecraft:smithing', '')
  const shape = () => [window.slots.length, window.inventoryStart, window.inventoryEnd]
  assert.deepEqual(shape(), [39, 3, 39])
  const bot = { _client: new EventEmitter(), currentWindow: window }
  mendSmithingWindow(bot)
  bot._client.emit('window_items')
  bot._client.emit('window_items')
  assert.deepEqual(shape(), [40, 4, 40])
})
