const GAME_DIMENSION = /^minecraft:(overworld|the_nether|the_end)$/

/** @typedef {Point & {dimension: string}} Place */

/** Which world and dimension a bot is in. A server tells both with each login and change of dimension. */
class Locator {
  /** One dimension of one save. It has no port, since a LAN game and the practice world may come back on another. */
  world = ''
  /** The hash of the save's seed. */
  seed = ''
  /** Its name, spelt as in minehive_proto.basics. `bot.game.dimension` is only its type, which several may share. */
  dimension = 'overworld'

  /**
   * @param {Bot} bot
   * @param {string} host
   */
  constructor(bot, host) {
    /** @param {any} packet */
    const note = (packet) => {
      const { hashedSeed, name, worldName } = packet.worldState ?? packet
      const told = String(name ?? worldName)
      this.seed = String(hashedSeed)
      this.world = `${host}/${this.seed}/${told.replace('minecraft:', '')}`
      this.dimension = (told.includes(':') ? told : `minecraft:${told}`).replace(GAME_DIMENSION, '$1')
    }
    // First of all, so that whatever mineflayer makes of the packet is filed under the new dimension.
    bot._client.prependListener('login', note).prependListener('respawn', note)
  }

  /** @type {(point: Point) => Place} */
  placeOf({ x, y, z }) {
    return { x, y, z, dimension: this.dimension }
  }

  /** @param {{dimension?: string | null}} thing an area or a claim, which may hold in every dimension */
  holdsHere({ dimension }) {
    return !dimension || dimension === this.dimension
  }
}

exports.Locator = Locator
