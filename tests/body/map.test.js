const assert = require('node:assert/strict')
const { it } = require('node:test')
const registry = require('prismarine-registry')('1.21.4')
const Chunk = require('prismarine-chunk')(registry)

const BODY = '../../services/bot-runtime/minehive_runtime/body'
const { Atlas } = require(`${BODY}/senses/map/atlas`)
const { paint } = require(`${BODY}/senses/map/painting`)
const { stateTable } = require(`${BODY}/world/terrain/states`)
const { blockColour } = require(`${BODY}/senses/vision/colours`)

/** @param blocks each a name with x, y and z */
function land(blocks, isRoofed = false) {
  const column = new Chunk()
  for (const [name, x, y, z] of blocks) column.setBlockStateId({ x, y, z }, registry.blocksByName[name].defaultState)
  return { column, stateOf: stateTable(registry, {}), isRoofed }
}

const colourAt = (rgb, x, z) => [...rgb.subarray((z * 16 + x) * 3).subarray(0, 3)]

it('paints the top block, through grass and under the roof of the Nether', () => {
  const blocks = [
    ['sand', 2, 60, 0],
    ['short_grass', 2, 61, 0],
    ['sand', 2, 62, 1],
    ['lava', 5, 30, 0],
    ['netherrack', 5, 100, 0],
    ['bedrock', 5, 127, 0],
  ]
  const { rgb } = paint(land(blocks))
  assert.deepEqual(colourAt(rgb, 2, 0), blockColour('sand'))
  assert.ok(colourAt(rgb, 2, 1)[0] > colourAt(rgb, 2, 0)[0], 'a slope that rises from the north is lighter')
  assert.deepEqual(colourAt(rgb, 5, 0), blockColour('bedrock'))
  assert.deepEqual(colourAt(paint(land(blocks, true)).rgb, 5, 0), blockColour('lava'))
})

it('gives the height of the ground under a tree, and of a lake at its surface', () => {
  const { heights } = paint(
    land([
      ['dirt', 1, -3, 0],
      ['oak_log', 1, -2, 0],
      ['oak_leaves', 1, 4, 0],
      ['sand', 0, 55, 1],
      ['water', 0, 62, 1],
    ]),
  )
  assert.deepEqual([heights.readInt16LE(2), heights.readInt16LE(32)], [-3, 62])
})

it('keeps the tiles seen last, and tells only what has changed', async () => {
  const atlas = new Atlas(3)
  async function see(x, block) {
    atlas.note({ world: 'w', x, z: 0 }, () => land([[block, 0, 0, 0]]))
    await atlas.paintNoted()
  }
  const xs = ({ tiles }) => tiles.map(({ x }) => x)
  for (const x of [0, 1, 2]) await see(x, 'sand')
  const page = atlas.changes(0, 2)
  const rest = atlas.changes(page.revision, 2)
  assert.deepEqual([xs(page), page.has_more, xs(rest), rest.has_more], [[0, 1], true, [2], false])

  await see(0, 'sand')
  await see(2, 'stone')
  await see(3, 'sand')
  assert.deepEqual(xs(atlas.changes(rest.revision, 9)), [2, 3])
  assert.deepEqual(xs(atlas.changes(0, 9)), [0, 2, 3])
})
