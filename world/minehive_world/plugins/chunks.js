const { VIEW_DISTANCE } = require('../game')
const { chunkKey, chunkKeyAt } = require('../geometry')

/** The share of each tick that sending chunks may take. */
const BUDGET_MS = 25
const FORGET_EVERY_TICKS = 600

const span = Array.from({ length: 2 * VIEW_DISTANCE + 1 }, (_, i) => i - VIEW_DISTANCE)
const NEAREST_FIRST = span.flatMap((x) => span.map((z) => [x, z])).sort((a, b) => Math.hypot(...a) - Math.hypot(...b))

/**
 * @param {Player} player
 * @param {number[]} chunk
 */
function sendChunk(player, [x, z]) {
  const { terrain } = player.world
  player.sendEncoded(terrain.chunk(x, z).packet(terrain.disguisesIn))
  player.chunks.add(chunkKey(x, z))
}

/**
 * Centres the view on the player. The chunks next to them are sent at once, the others wait for their turn.
 * @param {Player} player
 */
function recentre(player) {
  const [chunkX, chunkZ] = [Math.floor(player.position.x / 16), Math.floor(player.position.z / 16)]
  player.send('update_view_position', { chunkX, chunkZ })
  for (const key of player.chunks) {
    const [x, z] = key.split(',').map(Number)
    if (Math.max(Math.abs(x - chunkX), Math.abs(z - chunkZ)) <= VIEW_DISTANCE + 1) continue
    player.chunks.delete(key)
    player.send('unload_chunk', { chunkX: x, chunkZ: z })
  }
  const wanted = NEAREST_FIRST.map(([dx, dz]) => [chunkX + dx, chunkZ + dz])
  const lacks = (/** @type {number[]} */ [x, z]) => !player.chunks.has(chunkKey(x, z))
  for (const chunk of wanted.slice(0, 9).filter(lacks)) sendChunk(player, chunk)
  return { centre: chunkKey(chunkX, chunkZ), missing: wanted.filter(lacks) }
}

/** @param {World} world */
function sendBlockChanges(world) {
  const { terrain } = world
  const sections = Map.groupBy(terrain.changes.splice(0), (position) => `${chunkKeyAt(position)},${position.y >> 4}`)
  for (const positions of sections.values()) {
    const [first] = positions
    const audience = [...world.players].filter((player) => player.chunks.has(chunkKeyAt(first)))
    if (positions.length === 1) {
      world.broadcast('block_change', { location: first, type: terrain.blockAt(first).id }, audience)
    } else {
      const chunkCoordinates = { x: first.x >> 4, y: first.y >> 4, z: first.z >> 4 }
      const records = positions.map(
        (p) => (terrain.blockAt(p).id << 12) | ((p.x & 15) << 8) | ((p.z & 15) << 4) | (p.y & 15),
      )
      world.broadcast('multi_block_change', { chunkCoordinates, records }, audience)
    }
  }
}

/** @type {Plugin} */
module.exports = (world) => {
  /** @type {Map<Player, ReturnType<typeof recentre>>} */
  const views = new Map()
  let lastSent = 0

  function sendMissingChunks() {
    // Ticks that are catching up get no budget of their own, or they would fall further behind.
    const start = performance.now()
    if (start - lastSent < BUDGET_MS / 2) return
    let waiting = [...views]
    while (waiting.length > 0 && performance.now() - start < BUDGET_MS) {
      waiting = waiting.filter(([, view]) => view.missing.length > 0)
      for (const [player, view] of waiting) sendChunk(player, view.missing.splice(0, 1)[0])
    }
    lastSent = performance.now()
  }

  world.on('join', (player) => views.set(player, recentre(player)))
  world.on('leave', (player) => views.delete(player))
  world.on('flush', () => {
    sendBlockChanges(world)
    for (const [player, view] of views)
      if (view.centre !== chunkKeyAt(player.position)) views.set(player, recentre(player))
  })
  world.on('tick', () => {
    sendMissingChunks()
    if (world.age % FORGET_EVERY_TICKS === 0) {
      world.terrain.forgetAllBut(world.tickingChunks)
    }
  })
}
