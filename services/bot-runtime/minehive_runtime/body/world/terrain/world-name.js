/** Tells worlds apart: a server sends a hash of its seed with each login and change of dimension. */
class WorldName {
  #seed = ''
  #dimension = ''

  /** @param {import('mineflayer').Bot} bot */
  constructor(bot) {
    /** @param {any} packet */
    const note = (packet) => {
      const { hashedSeed, name, worldName } = packet.worldState ?? packet
      this.#seed = String(hashedSeed)
      this.#dimension = String(name ?? worldName).replace('minecraft:', '')
    }
    bot._client.on('login', note).on('respawn', note)
  }

  /** @param {string} server */
  on(server) {
    return `${server}/${this.#seed}/${this.#dimension}`
  }
}

exports.WorldName = WorldName
