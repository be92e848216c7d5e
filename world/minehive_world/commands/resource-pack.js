// Vanilla has no such command. On real servers a plugin or a proxy sends packs during play.

const { requirePack } = require('../resource-packs')
const { readPlayers } = require('./selectors')

/** @type {WeakMap<Player, {answer: string}>} about the last pack that each was sent */
const pushes = new WeakMap()

/** @type {Command} */
function resourcepack(reader, source) {
  const targets = readPlayers(reader.next(), source)
  if (reader.atEnd) {
    return () => {
      for (const player of targets()) source.answer(`${player.name}: ${pushes.get(player)?.answer ?? 'none sent'}`)
    }
  }
  const url = reader.next().match(/[^ ]*/y)
  return () => {
    for (const player of targets()) {
      const push = { answer: 'no answer' }
      pushes.set(player, push)
      requirePack(player.client, url, (answer) => Object.assign(push, { answer }))
      source.report(`Sent a resource pack to ${player.name}`)
    }
  }
}

module.exports = { resourcepack }
