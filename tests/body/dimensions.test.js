// A stand-in server moves the bot, since it can have worlds of its own. All of them are of one type.

const assert = require('node:assert/strict')
const { EventEmitter } = require('node:events')
const { it } = require('node:test')
const { Board } = require('../../services/bot-runtime/minehive_runtime/body/world/claims/board')
const { Claims, blockTarget } = require('../../services/bot-runtime/minehive_runtime/body/world/claims/claims')
const { Locator } = require('../../services/bot-runtime/minehive_runtime/body/world/locator')
const { startStandIn } = require('../support/stand-in-server')
const { Bridge, eventually } = require('./bridge')

const DIMENSIONS = ['overworld', 'the_nether', 'minecraft:creative']
const bridge = new Bridge()
const floor = (x) => ({ x, y: 0, z: 0 })
const area = (kind, x, dimension) => ({ kind, low: floor(x), high: floor(x), dimension })

/** What `look` finds in each dimension, by its name. */
async function tour(test, bot, areas, look) {
  const server = await startStandIn((visit) => visit.letIn())
  test.after(server.stop)
  assert.equal((await bridge.join(bot, server, { policy: { areas } })).kind, 'spawned')
  const [visit] = server.visits
  visit.client.on('window_click', () => visit.sendInventory())
  visit.client.on('client_command', () => visit.write('statistics', { entries: [] }))
  const found = {}
  for (const dimension of DIMENSIONS) {
    visit.moveTo(dimension.includes(':') ? dimension : `minecraft:${dimension}`)
    await eventually(() => bridge.senses[bot].position.dimension === dimension)
    await eventually(async () => (await bridge.ask(bot, 'readSite', { cells: [[0, 0, 0]] })).data.blocks[0])
    found[dimension] = await look()
  }
  return found
}

/** Why each of the floor's first blocks may not be changed. */
async function barred(bot) {
  const cells = [0, 1, 2].map((x) => [x, 0, 0])
  return (await bridge.ask(bot, 'readSite', { cells, closely: true })).data.barred
}

const observe = async (bot) => (await bridge.ask(bot, 'observe', { blocks: [], radius: 8 })).data

it('heeds an area in its own dimension, and one that names none in all', async (test) => {
  const areas = [area('protected', 0, 'overworld'), area('protected', 1, 'the_nether'), area('keep_out', 2, null)]
  assert.deepEqual(await tour(test, 'Heeder', areas, () => barred('Heeder')), {
    overworld: { 'is in a protected area': [0], 'is in a keep-out area': [2] },
    the_nether: { 'is in a protected area': [1], 'is in a keep-out area': [2] },
    'minecraft:creative': { 'is in a keep-out area': [2] },
  })
})

it('changes nothing in a dimension that has none of the work areas', async (test) => {
  const found = await tour(test, 'Worker', [area('work', 0, 'overworld')], () => barred('Worker'))
  assert.deepEqual(found.overworld, { 'is outside the work areas': [1, 2] })
  assert.deepEqual(found.the_nether, { 'is outside the work areas': [0, 1, 2] })
})

it('tells the hive only of what is shared and what is ours in its own dimension', async (test) => {
  const shared = area('shared', 0, 'the_nether')
  const found = await tour(test, 'Looker', [shared], async () => {
    const { world, position } = await observe('Looker')
    if (position.dimension === 'the_nether') {
      bridge.send({ op: 'belongings', changed: [{ world, position: floor(1), block: 'stone' }], gone: [] })
    }
    const { grants, belongings } = await observe('Looker')
    return [grants, belongings.length]
  })
  assert.deepEqual(found, { overworld: [[], 0], the_nether: [[shared], 1], 'minecraft:creative': [[], 0] })
})

it('respects the claims of its own dimension, and says where its own is', () => {
  const [board, client, announced] = [new Board(), new EventEmitter(), []]
  const body = { name: 'Ada', siblings: [], locator: new Locator({ _client: client }, 'here') }
  const claims = new Claims(body, board, (target) => announced.push(target.dimension))
  const targets = [area('site', 1, 'the_nether'), { ...blockTarget('stone', floor(2)), dimension: 'the_nether' }]
  board.update({ claims: targets.map((target) => ({ holder: 'Sam', target, ms: 600_000 })), peers: [] })
  const holders = () => [claims.siteHolder(floor(1)), claims.rival(blockTarget('stone', floor(2)))?.holder]
  assert.deepEqual(holders(), [undefined, undefined])
  client.emit('respawn', { worldName: 'minecraft:the_nether' })
  assert.deepEqual(holders(), ['Sam', 'Sam'])
  claims.set(blockTarget('stone', floor(3)))
  assert.deepEqual(announced, ['the_nether'])
})
