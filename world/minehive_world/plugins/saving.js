const { Vec3 } = require('vec3')
const { Boat } = require('../boats/boat')
const { DroppedItem } = require('../dropped-item')
const { SaveError } = require('../errors')
const { FallingBlock } = require('../falling-block')
const { Mob } = require('../mobs/mob')
const { Projectile } = require('../projectiles/projectile')
const { blockState } = require('../terrain/block-states')

const AUTOSAVE_TICKS = 1200
const LOOK_TICKS = 10

/** @type {(world: World) => import('../save-folder').Contents} */
const contentsOf = (world) => ({
  items: [...world.items].map(({ stack, position, age }) => ({ stack, position: position.toArray(), age })),
  mobs: [...world.mobs].map((mob) => mob.toRecord()),
  projectiles: [...world.projectiles]
    .filter(({ type }) => type !== 'fishing_bobber')
    .map((projectile) => projectile.toRecord()),
  boats: [...world.boats].map((boat) => boat.toRecord()),
  forcedChunks: [...world.forcedChunks],
  populatedChunks: [...world.populatedChunks],
  portalChunks: [...world.portalChunks],
  containers: [...world.containers.values()],
  spawners: [...world.spawners.values()],
  fallingBlocks: [...world.fallingBlocks].map(({ block, position }) => ({
    name: block.name,
    position: position.toArray(),
  })),
})

/** @type {Plugin} */
module.exports = (world) => {
  const { folder, level } = world
  for (const {
    stack,
    position: [x, y, z],
    age,
  } of level.items) {
    const item = new DroppedItem(world, {
      stack,
      position: new Vec3(x, y, z),
      velocity: new Vec3(0, 0, 0),
      pickupDelay: 0,
    })
    item.age = age
  }

  for (const record of level.mobs ?? []) new Mob(world, record)
  for (const record of level.projectiles ?? []) new Projectile(world, record)
  for (const record of level.boats ?? []) new Boat(world, record)
  for (const { name, position } of level.fallingBlocks ?? [])
    new FallingBlock(world, blockState(name), new Vec3(position[0], position[1], position[2]))

  world.on('quit', (player) => world.overworld.absentPlayers.set(player.uuid, player.toRecord()))
  if (!folder || world !== world.overworld) return

  const write = () => {
    folder.writeLevel({
      seed: level.seed,
      flat: level.flat,
      origin: level.origin,
      age: world.age,
      operators: [...world.operators],
      sky: world.sky,
      difficulty: world.difficulty,
      gameRules: world.gameRules,
      ...contentsOf(world),
      nether: world.nether ? contentsOf(world.nether) : level.nether,
    })
    for (const { terrain } of world.worlds) terrain.save()
    for (const player of world.everyone) folder.writePlayer(player.uuid, player.toRecord())
    for (const [uuid, record] of world.absentPlayers) folder.writePlayer(uuid, record)
  }
  world.on('save', () => {
    folder.saveTogether(write)
    for (const { terrain } of world.worlds) terrain.markSaved()
    world.absentPlayers.clear()
  })
  world.on('tick', () => {
    const isWanted = world.age % LOOK_TICKS === 0 && folder.isSaveWanted
    if (!isWanted && world.age % AUTOSAVE_TICKS !== 0) return
    try {
      world.emit('save')
      if (isWanted) folder.dropWishForSave()
    } catch (error) {
      // The world plays on, and the next save may find room.
      if (!(error instanceof SaveError)) throw error
      console.error(error.message)
    }
  })
}
