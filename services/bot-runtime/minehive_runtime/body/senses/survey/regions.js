// A rough chart of all the land that the server has sent: for each square its biome, its height and its kinds of block.

const { REGION_BLOCKS } = require('../../core/constants.json')
const { shareTime } = require('../../core/time-slices')
const { Daylight } = require('../../world/terrain/daylight')

/** As far as a server with the usual view distance sends the land. */
const SQUARES_AROUND = 5
const CAVE_HEIGHTS = [-40, -8, 24]
const SECTION_CELLS = 4096

/**
 * A palette may still name a block that is gone, but lacks none that is there.
 * @param {import('../../world/terrain/terrain').Section} section
 * @returns {Iterable<number>}
 */
function statesIn({ data }) {
  if (data.value !== undefined) return [data.value]
  return data.palette ?? Array.from({ length: SECTION_CELLS }, (_, index) => data.get(index))
}

/**
 * @param {Task} task
 * @param {InstanceType<typeof Daylight>} daylight
 * @param {number} west
 * @param {number} north
 * @returns {Reports.Region | undefined} nothing unless all of it has arrived
 */
function chartSquare({ terrain, bot }, daylight, west, north) {
  /** @type {Set<number>} */
  const states = new Set()
  for (let x = west; x < west + REGION_BLOCKS; x += 16) {
    for (let z = north; z < north + REGION_BLOCKS; z += 16) {
      const column = terrain.column(x >> 4, z >> 4)
      if (!column) return undefined
      for (const section of column.sections) for (const id of section ? statesIn(section) : []) states.add(id)
    }
  }
  const [x, z] = [west + REGION_BLOCKS / 2, north + REGION_BLOCKS / 2]
  const hasSky = bot.game.dimension !== 'the_nether'
  const y = hasSky ? Math.max(0, daylight.skyline(x, z)) : Math.floor(bot.entity.position.y)
  const biome = terrain.biomeAt(x, y, z) ?? ''
  const below = new Set(hasSky ? CAVE_HEIGHTS.map((depth) => terrain.biomeAt(x, depth, z)) : [])
  const blocks = new Set([...states].map((id) => terrain.state(id).name))
  return {
    position: { x, y, z },
    biome,
    caves: [...below].filter((name) => name && name !== biome),
    blocks: [...blocks].filter((name) => !name.endsWith('air')).sort(),
  }
}

/** @type {(task: Task, origin: Point) => Promise<Reports.Region[]>} */
async function chartRegions(task, origin) {
  const daylight = new Daylight(task.terrain)
  const [middleX, middleZ] = [origin.x, origin.z].map((value) => Math.floor(value / REGION_BLOCKS))
  const regions = []
  for (let x = middleX - SQUARES_AROUND; x <= middleX + SQUARES_AROUND; x++) {
    for (let z = middleZ - SQUARES_AROUND; z <= middleZ + SQUARES_AROUND; z++) {
      const region = chartSquare(task, daylight, x * REGION_BLOCKS, z * REGION_BLOCKS)
      if (region) regions.push(region)
    }
    await shareTime(task)
  }
  return regions
}

module.exports = { chartRegions }
