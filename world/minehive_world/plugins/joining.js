const { changeDimension, sendArrival, worldState } = require('../arriving')
const { DIMENSIONS } = require('../dimensions')
const { reportFault } = require('../errors')
const { GAME_MODES, MAX_PLAYERS, VIEW_DISTANCE } = require('../game')
const { clearEffects } = require('../living/effects')
const { Player } = require('../player')
const { dropBrokenConnection } = require('../protocol/connection')
const { recipePacket } = require('../protocol/recipe-packet')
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

/** @type {ReturnType<typeof recipePacket> | undefined} */
let recipes

/** @param {Player} player */
function sendWelcome(player) {
  player.send('login', {
    entityId: player.id,
    isHardcore: false,
    worldNames: Object.keys(DIMENSIONS).map((name) => `minecraft:${name}`),
    maxPlayers: MAX_PLAYERS,
    viewDistance: VIEW_DISTANCE,
    simulationDistance: VIEW_DISTANCE,
    reducedDebugInfo: false,
    enableRespawnScreen: true,
    doLimitedCrafting: false,
    worldState: worldState(player),
    enforcesSecureChat: false,
  })
  recipes ??= recipePacket(player.world.rules)
  player.sendEncoded(recipes)
  sendArrival(player, player.position)
}

/** @param {Player} player */
function respawn(player) {
  const { world, home } = player
  const homeWorld = world.enter(DIMENSIONS[home?.dimension ?? 'overworld'])
  const atHome = home && placeAtHome(homeWorld.terrain, home)
  if (home && !atHome) {
    player.home = null
    player.send('game_state_change', { reason: 'no_respawn_block_available', gameMode: 0 })
  }
  // The death must be told before the new life.
  world.emit('flush')
  world.emit('remove', player)
  clearEffects(player)
  player.revive()
  const to = atHome ? homeWorld : world.overworld
  const position = atHome ?? arrivalPlace(to.terrain, Math.random)
  if (to !== world) return changeDimension(player, to, position, 0)
  player.send('respawn', { worldState: worldState(player), copyMetadata: 0 })
  sendArrival(player, position)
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
  for (const older of world.everyone) {
    if (older.uuid === uuid) older.kick(translated('multiplayer.disconnect.duplicate_login'))
  }
  const record = world.absentPlayers.get(uuid) ?? world.folder?.readPlayer(uuid) ?? newcomer(world, uuid)
  const player = new Player(world.enter(DIMENSIONS[record.dimension ?? 'overworld']), client, record)
  client.once('end', () => player.leave())
  sendWelcome(player)
  world.announce({ ...translated('multiplayer.player.joined', player.name), color: 'yellow' })
  world.broadcast('player_info', listEntries([player]))
  player.world.players.add(player)
  world.absentPlayers.delete(uuid)
  player.send('player_info', listEntries(world.everyone))
  player.world.emit('permissions', player)
  player.world.emit('join', player)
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
  world.on('quit', (player) => {
    world.announce({ ...translated('multiplayer.player.left', player.name), color: 'yellow' })
    world.broadcast('player_remove', { players: [player.uuid] })
  })
}
