// Monsters that come with the dark. As in vanilla, each tick tries one random block of every chunk in play.

const { Vec3 } = require('vec3')
const { chance, roll } = require('../chance')
const { data } = require('../game')
const { boxAt, chunkKeyAt, overlap } = require('../geometry')
const { packsOf } = require('../mobs/habitats')
const { Mob } = require('../mobs/mob')
const { speciesOf } = require('../mobs/species')

/** @typedef {import('../mobs/habitats').Pack} Pack */

/** Vanilla's cap of 70 is spread over the 201 chunks within 128 blocks. This is as dense, within a shorter view. */
const MONSTERS_PER_CHUNK = 70 / 201
const [NEAREST, FARTHEST] = [24, 128]
const [PACKS_PER_TRY, MOST_PER_TRY] = [3, 4]
const BABY_AGE = -24_000

/** @type {(packs: Pack[]) => Pack | undefined} */
function drawPack(packs) {
  let left = Math.random() * packs.reduce((sum, [, weight]) => sum + weight, 0)
  return packs.find(([, weight]) => {
    left -= weight
    return left < 0
  })
}

/** @type {(world: World, players: Player[], feet: Vec3) => boolean} */
function isAtRightDistance(world, players, feet) {
  const middle = feet.offset(0.5, 0, 0.5)
  const distance = players.reduce((least, { position }) => Math.min(least, position.distanceTo(middle)), Infinity)
  const isClear = distance > NEAREST && world.overworld.terrain.land.spawn.distanceTo(feet) >= NEAREST
  return isClear && distance <= FARTHEST && world.isTicking(feet)
}

/** @type {(world: World, type: string, feet: Vec3, age: number) => boolean} whether the place suited it */
function trySpawn(world, type, feet, age) {
  const species = speciesOf(type)
  if (!species.spawnsAt(world, feet)) return false
  const outfit = species.outfit?.(world)
  const position = feet.offset(0.5, 0, 0.5)
  const { width, height } = data.entitiesByName[type]
  const scale = outfit?.traits?.size ?? 1
  const box = boxAt(position, Number(width) * scale, Number(height) * scale)
  if (!world.terrain.hasRoomFor(box) || [...world.mobs].some((other) => overlap(box, other.box))) return false
  const traits = { ...outfit?.traits, age }
  new Mob(world, { type, position: position.toArray(), yaw: roll(0, 359), pitch: 0, ...outfit, traits })
  return true
}

/** @type {(world: World, players: Player[], start: Vec3, room: number) => number} how many came, each a few steps from the last */
function spawnPack(world, players, start, room) {
  const step = () => roll(0, 5) - roll(0, 5)
  let [feet, size, spawned, age] = [start, roll(1, 4), 0, 0]
  /** @type {Pack | undefined} */
  let pack
  for (let tries = 0; tries < size && spawned < room; tries++) {
    feet = feet.offset(step(), 0, step())
    if (!isAtRightDistance(world, players, feet)) continue
    const packs = packsOf(world.terrain.biomeAt(feet))
    if (!pack) {
      pack = drawPack(packs)
      if (!pack) break
      size = roll(pack[2], pack[3])
      age = chance(speciesOf(pack[0]).babyShare ?? 0) ? BABY_AGE : 0
    }
    const [type] = pack
    if (packs.some(([other]) => other === type) && trySpawn(world, type, feet, age)) spawned++
  }
  return spawned
}

/** @type {(world: World, players: Player[], chunk: string) => number} how many came */
function tryChunk(world, players, chunk) {
  const [x, z] = chunk.split(',').map((part) => Number(part) * 16 + roll(0, 15))
  const { minY } = world.dimension
  const start = new Vec3(x, roll(minY, world.terrain.roofAt(x, z) + 1), z)
  if (start.y <= minY || world.terrain.blockAt(start).opaque) return 0
  let spawned = 0
  for (let pack = 0; pack < PACKS_PER_TRY; pack++) spawned += spawnPack(world, players, start, MOST_PER_TRY - spawned)
  return spawned
}

/** @type {Plugin} */
module.exports = (world) => {
  world.on('tick', () => {
    if (!world.gameRules.doMobSpawning || world.difficulty === 'peaceful') return
    const players = [...world.players].filter(({ gameMode }) => gameMode !== 'spectator')
    const homes = [...world.mobs].filter(({ mayDespawn }) => mayDespawn).map(({ position }) => chunkKeyAt(position))
    /** @param {Set<string>} chunks */
    const roomIn = (chunks) =>
      Math.floor(chunks.size * MONSTERS_PER_CHUNK) - homes.filter((key) => chunks.has(key)).length
    /** @param {Player[]} some */
    const chunksOf = (some) => new Set(some.flatMap(({ chunks }) => [...chunks]))
    // There is a cap for the whole world, and one around each player.
    const open = [...chunksOf(players.filter(({ chunks }) => roomIn(chunks) > 0))]
    let room = open.length > 0 ? roomIn(chunksOf(players)) : 0
    while (room > 0 && open.length > 0) room -= tryChunk(world, players, open.splice(roll(0, open.length - 1), 1)[0])
  })
}
