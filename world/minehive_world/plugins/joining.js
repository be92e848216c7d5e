const { createHash } = require('node:crypto')
const { reportFault } = require('../errors')
const { GAME_MODES, MAX_PLAYERS, VIEW_DISTANCE } = require('../game')
const { clearEffects } = require('../living/effects')
const { Player } = require('../player')
const { dropBrokenConnection } = require('../protocol/connection')
const { entryId } = require('../protocol/registries')
const { translated } = require('../protocol/text')
const { randomFor } = require('../terrain/random')
const { arrivalPlace, placeAtHome } = require('../terrain/spawn')

/**
 * @param {World} world
 * @param {string} uuid
 * @returns {import('../player').PlayerRecord}
 */
function newcomer(world, uuid) {
  const position = arrivalPlace(world.terrain, randomFor(world.level.seed, uuid)).toArray()
  return { position, yaw: 0, pitch: 0, gameMode: 'survival', selected: 0, slots: [] }
}

/** @param {Player[]} players */
const listEntries = (players) => ({
  action: { add_player: true, update_game_mode: true, update_listed: true, update_latency: true },
  data: players.map(({ uuid, name, gameMode, client }) => ({
    uuid,
    player: { name, properties: [] },
    gamemode: GAME_MODES.indexOf(gameMode),
    listed: 1,
    latency: client.latency,
  })),
})

/** @param {Player} player */
const worldState = ({ gameMode, world: { level, seaLevel } }) => ({
  dimension: entryId('dimension_type', 'overworld'),
  name: 'minecraft:overworld',
  hashedSeed: createHash('sha256').update(level.seed).digest().readBigInt64LE(),
  gamemode: gameMode,
  previousGamemode: 255,
  isDebug: false,
  isFlat: level.flat,
  portalCooldown: 0,
  seaLevel,
})

/** @type {(player: Player, position: Vec3) => void} */
function sendArrival(player, position) {
  const { difficulty, terrain } = player.world
  player.send('difficulty', { difficulty, difficultyLocked: false })
  player.sendAbilities()
  player.send('held_item_slot', { slot: player.inventory.selected })
  player.teleport(position)
  player.send('spawn_position', { location: terrain.land.spawn, angle: 0 })
  player.send('game_state_change', { reason: 'level_chunks_load_start', gameMode: 0 })
}

/** @param {Player} player */
function sendWelcome(player) {
  player.send('login', {
    entityId: player.id,
    isHardcore: false,
    worldNames: ['minecraft:overworld'],
    maxPlayers: MAX_PLAYERS,
    viewDistance: VIEW_DISTANCE,
    simulationDistance: VIEW_DISTANCE,
    reducedDebugInfo: false,
    enableRespawnScreen: true,
    doLimitedCrafting: false,
    worldState: worldState(player),
    enforcesSecureChat: false,
  })
  sendArrival(player, player.position)
}

/** @param {Player} player */
function respawn(player) {
  const { world } = player
  const atHome = player.home && placeAtHome(world.terrain, player.home)
  if (player.home && !atHome) {
    player.home = null
    player.send('game_state_change', { reason: 'no_respawn_block_available', gameMode: 0 })
  }
  // The death must be told before the new life.
  world.emit('flush')
  world.emit('remove', player)
  clearEffects(player)
  player.revive()
  player.send('respawn', { worldState: worldState(player), copyMetadata: 0 })
  sendArrival(player, atHome ?? arrivalPlace(world.terrain, Math.random))
  player.menu.sendEverything()
  world.emit('permissions', player)
  world.emit('respawn', player)
  world.emit('flush')
}

/**
 * @param {World} world
 * @param {ServerClient} client
 */
function admit(world, client) {
  const { uuid } = client
  for (const older of world.players) {
    if (older.uuid === uuid) older.kick(translated('multiplayer.disconnect.duplicate_login'))
  }
  const record = world.absentPlayers.get(uuid) ?? world.folder?.readPlayer(uuid) ?? newcomer(world, uuid)
  const player = new Player(world, client, record)
  client.once('end', () => player.leave())
  sendWelcome(player)
  world.announce({ ...translated('multiplayer.player.joined', player.name), color: 'yellow' })
  world.broadcast('player_info', listEntries([player]))
  world.players.add(player)
  world.absentPlayers.delete(uuid)
  player.send('player_info', listEntries([...world.players]))
  world.emit('permissions', player)
  world.emit('join', player)
  world.emit('flush')
}

/** @type {Plugin} */
module.exports = (world) => {
  world.on('configured', (client) => {
    try {
      admit(world, client)
    } catch (error) {
      reportFault(`${client.username}'s login`, error)
      dropBrokenConnection(client, /** @type {Error} */ (error))
    }
  })
  world.on('join', (player) => {
    player.on('client_command', ({ actionId }) => {
      if (actionId === 'perform_respawn' && !player.isAlive) respawn(player)
      if (actionId === 'request_stats') player.send('statistics', { entries: [] })
    })
  })
  world.on('leave', (player) => {
    world.announce({ ...translated('multiplayer.player.left', player.name), color: 'yellow' })
    world.broadcast('player_remove', { players: [player.uuid] })
  })
}
