// What the bots of this process can put on a map: the land, themselves, their paths and the players near them.

const { positionOf } = require('../senses')
const { Atlas } = require('./atlas')

/** 140 kB, which crosses the bridge without holding up a tick. */
const TILES_PER_ANSWER = 80
const PATH_POINTS = 32
const MOST_PLAYERS = 500

const atlas = new Atlas()

/**
 * Keeps the map up to date with what this body is sent.
 * @param {BotBody} body
 */
function putOnMap({ bot, terrain, locator }) {
  /** @param {Point} block */
  function note(block) {
    const [x, z] = [block.x >> 4, block.z >> 4]
    const [column, world] = [terrain.column(x, z), locator.world]
    if (!column) return
    const isRoofed = bot.game.dimension === 'the_nether'
    atlas.note({ world, x, z }, () => ({ column, north: terrain.column(x, z - 1), stateOf: terrain.state, isRoofed }))
  }
  bot.on('chunkColumnLoad', note)
  bot.on('blockUpdate', (_, block) => block && note(block.position))
}

/**
 * The part of its path that a bot has yet to walk, thinned out.
 * @param {BotBody} body
 * @returns {[number, number][]}
 */
function pathOf(body) {
  const { route } = body.memory
  const { x, y, z } = body.bot.entity.position
  const distances = route.map((cell) => Math.hypot(cell.x + 0.5 - x, cell.y - y, cell.z + 0.5 - z))
  const ahead = route.slice(distances.indexOf(Math.min(...distances)) + 1)
  const stride = Math.ceil(ahead.length / PATH_POINTS)
  return ahead.filter((_, index) => (ahead.length - 1 - index) % stride === 0).map((cell) => [cell.x, cell.z])
}

/** @type {Query<'drawChart'>} */
async function drawChart(task, { after }) {
  const present = [...task.body.bodies.values()].filter((body) => body.spawned)
  const bots = present.map((body) => {
    const { name, bot, locator } = body
    const position = locator.placeOf(positionOf(bot))
    return { name, world: locator.world, position, yaw: bot.entity.yaw, path: pathOf(body) }
  })
  const named = new Set(bots.map(({ name }) => name))
  const players = []
  for (const { bot, locator } of present) {
    for (const { username, entity } of Object.values(bot.players)) {
      if (!entity || named.has(username) || players.length >= MOST_PLAYERS) continue
      named.add(username)
      players.push({
        name: username,
        world: locator.world,
        position: locator.placeOf(entity.position),
        yaw: entity.yaw,
      })
    }
  }
  return { ...atlas.changes(after, TILES_PER_ANSWER), bots, players }
}

module.exports = { putOnMap, queries: { drawChart } }
