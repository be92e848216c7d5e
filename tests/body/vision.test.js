// The picture of a made-up world.

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { PNG } = require('pngjs')
const { Vec3 } = require('vec3')
const { Task } = require('../../services/bot-runtime/minehive_runtime/body/core/task')
const { UNLOADED, stateTable } = require('../../services/bot-runtime/minehive_runtime/body/world/terrain/states')
const { lookOf } = require('../../services/bot-runtime/minehive_runtime/body/senses/vision/looks')
const { queries } = require('../../services/bot-runtime/minehive_runtime/body/senses/vision/view')

const registry = require('prismarine-registry')('1.21.4')
const state = stateTable(registry, {})
const named = (name) => state(registry.blocksByName[name].defaultState)

/** The eye is in the middle of the block 0, 0, 0 and looks north, towards -z. Chunks end 6 blocks away. */
function start(blockAt, { timeOfDay = 6000, entities = [] } = {}) {
  const entity = { position: new Vec3(0.5, 0.5 - 1.62, 0.5), yaw: 0, pitch: 0 }
  const bot = { entity, entities, time: { timeOfDay }, game: { dimension: 'overworld' } }
  const task = new Task({ bot, terrain: { at: (x, y, z) => (z < -6 ? UNLOADED : named(blockAt(x, y, z) ?? 'air')) } })
  return { task, drawing: queries.drawView(task, {}) }
}

async function draw(...scene) {
  const seen = await start(...scene).drawing
  const { data, width, height } = PNG.sync.read(Buffer.from(seen.png, 'base64'))
  const pixel = (right, up) => {
    const at = 4 * ((height / 2 - up) * width + width / 2 + right)
    return [...data.subarray(at, at + 3)]
  }
  return { ...seen, pixel }
}

const isRed = ([red, green, blue]) => red > 2 * green && red > 2 * blue
const beforeRedWall = (block) => (x, y, z) => (z === -4 ? 'red_wool' : !x && !y && z === -2 ? block : undefined)

test('a slab fills half its cell, and glass, leaves and plants let the wall show through', async () => {
  const slab = await draw(beforeRedWall('stone_slab'))
  assert.deepEqual([isRed(slab.pixel(0, 30)), isRed(slab.pixel(0, -30))], [true, false])
  for (const block of ['glass', 'oak_leaves', 'short_grass']) {
    const { pixel } = await draw(beforeRedWall(block))
    const row = Array.from({ length: 156 }, (_, at) => [0, -20, -40].map((up) => isRed(pixel(at - 78, up)))).flat()
    assert.ok(row.includes(true) && row.includes(false), block)
  }
})

test('only the mobs that show are named', async () => {
  const mob = (name, z) => ({ name, position: new Vec3(0.5, -0.5, z), width: 0.6, height: 1.7 })
  const entities = [mob('creeper', -2), mob('zombie', -5), mob('cow', 4)]
  const seen = await draw(beforeRedWall(), { entities })
  assert.deepEqual([seen.creatures, seen.middle.name, seen.blocks], [['creeper'], 'creeper', ['red_wool']])
})

test('the sky is darker at night', async () => {
  const [noon, midnight] = await Promise.all([6000, 18000].map((timeOfDay) => draw(() => 'air', { timeOfDay })))
  assert.ok(noon.pixel(0, 100)[2] > 200 && midnight.pixel(0, 100)[2] < 60)
  assert.equal(noon.middle, null)
})

test('drawing gives way to other work, and can be stopped', async () => {
  const { task, drawing } = start(() => 'air')
  setTimeout(() => task.stop(new Error('stopped')), 0)
  await assert.rejects(drawing, /stopped/)
})

test('every block that a player can see has a shape', () => {
  const shapeless = registry.blocksArray.filter(({ name }) => lookOf(named(name)).boxes.length === 0)
  const names = shapeless.map(({ name }) => name).sort()
  assert.deepEqual(names, ['barrier', 'light', 'moving_piston', 'structure_void', 'tripwire'])
})
