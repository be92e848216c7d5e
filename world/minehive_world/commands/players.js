const { GAME_MODES, MAX_PLAYERS } = require('../game')
const { translated } = require('../protocol/text')
const { readBlockPosition, readMessage } = require('./arguments')
const { failure } = require('./reader')
const { oneself, readPlayers, which } = require('./selectors')

/** @type {Command} */
function gamemode(reader, source) {
  const word = reader.next().string()
  const mode = GAME_MODES.find((name) => name === word)
  if (!mode) throw reader.errorAt(reader.cursor, 'argument.gamemode.invalid', word)
  const targets = reader.optional(() => readPlayers(reader, source)) ?? oneself(source, 'player')
  const label = translated(`gameMode.${mode}`)
  return () => {
    for (const player of targets().filter(({ gameMode }) => gameMode !== mode)) {
      player.setGameMode(mode)
      if (player === source.player) {
        source.report(translated('commands.gamemode.success.self', label))
      } else {
        source.world.announce(translated('gameMode.changed', label), [player])
        source.report(translated('commands.gamemode.success.other', player.name, label))
      }
    }
  }
}

/** @type {Command} */
function list(reader, { world, answer }) {
  const withUuids = reader.optional(() => reader.literal('uuids'))
  return () => {
    const names = world.everyone.map(({ name, uuid }) => (withUuids ? `${name} (${uuid})` : name))
    answer(translated('commands.list.players', names.length, MAX_PLAYERS, names.join(', ')))
  }
}

/** @type {Command} */
function kick(reader, source) {
  const targets = readPlayers(reader.next(), source)
  const reason = reader.optional(readMessage) ?? translated('multiplayer.disconnect.kicked')
  return () => {
    for (const player of targets()) {
      player.kick(reason)
      source.report(translated('commands.kick.success', player.name, reason))
    }
  }
}

/**
 * Works on players who are away too, as in vanilla.
 * @param {'op' | 'deop'} verb
 * @returns {Command}
 */
const changeOperators = (verb) => (reader, source) => {
  const { world } = source
  const named = reader.next().match(/[^@ ][^ ]*/y)
  const selected = named ? null : readPlayers(reader, source)
  return () => {
    const names = selected?.().map(({ name }) => name) ?? [named]
    const changing = names.filter((name) => world.operators.has(name.toLowerCase()) === (verb === 'deop'))
    if (changing.length === 0) throw failure(`commands.${verb}.failed`)
    for (const name of changing) {
      if (verb === 'op') world.operators.add(name.toLowerCase())
      else world.operators.delete(name.toLowerCase())
      const player = world.everyone.find((other) => other.name.toLowerCase() === name.toLowerCase())
      player?.world.emit('permissions', player)
      source.report(translated(`commands.${verb}.success`, player?.name ?? name))
    }
  }
}

/** @type {Command} */
function spawnpoint(reader, source) {
  const targets = reader.optional(() => readPlayers(reader, source)) ?? oneself(source, 'player')
  const block = reader.optional(() => readBlockPosition(reader, source.position)) ?? source.position.floored()
  return () => {
    const players = targets()
    const position = block.toArray()
    const dimension = source.world.dimension.name
    for (const player of players) player.home = { position, isBed: false, dimension }
    const [form, who] = which(players)
    source.report(translated(`commands.spawnpoint.success.${form}`, ...position, '0.0', `minecraft:${dimension}`, who))
  }
}

module.exports = { spawnpoint, gamemode, list, kick, op: changeOperators('op'), deop: changeOperators('deop') }
