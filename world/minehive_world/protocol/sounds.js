const { data } = require('../game')

const { soundsByName } = /** @type {{soundsByName: Record<string, {id: number}>}} */ (/** @type {unknown} */ (data))

/** @param {string} name minecraft-data counts sounds from 1 */
const soundOf = (name) => ({ soundId: soundsByName[name].id - 1 })

/**
 * Lets those who see an entity hear it.
 * @param {Entity} source
 * @param {string} name
 */
function playSound(source, name, { pitch = 1, volume = 1 } = {}) {
  const soundCategory = source.kind === 'player' ? 'player' : source.kind === 'mob' ? 'hostile' : 'neutral'
  const fields = {
    sound: soundOf(name),
    soundCategory,
    ...source.position.scaled(8).floored(),
    volume,
    pitch,
    seed: 0n,
  }
  for (const player of source.kind === 'player' ? source.audience : source.viewers) player.send('sound_effect', fields)
}

module.exports = { soundOf, playSound }
