// What comes down without being dug, and is still a bot's doing: sand that it has set sliding, and the blast of a
// creeper near it.

const { peopleInView } = require('./players')

/** How far from the bot sand slides, and a creeper's blast reaches. */
const REACH_BLOCKS = 10
/** What happens this near to a person may be that person's doing. */
const PERSON_BLOCKS = 7
/** A creeper that followed the bot may burst at somebody else, once the bot has fled or dug in. */
const LURED_BLOCKS = 32
const CREEPER_BLOCKS = 3
const [SLIDE_MS, BLAST_MS] = [5000, 2000]

class Aftermath {
  /** When the bot last dug a block that nobody had asked it to remove. */
  dugAt = -Infinity
  /** @type {{centre: Vec3, at: number} | null} */
  #blast = null
  #body

  /** @param {BotBody} body */
  constructor(body) {
    this.#body = body
    const { bot } = body
    // Before 1.21.2 the packet itself removes the blocks.
    bot._client.prependListener('explosion', ({ x, y, z }) => {
      const centre = bot.entity.position.clone().set(x, y, z)
      const creepers = Object.values(bot.entities).filter(({ name }) => name === 'creeper')
      const isOurs = creepers.some(({ position }) => position.distanceTo(centre) < CREEPER_BLOCKS)
      if (isOurs && centre.distanceTo(bot.entity.position) < LURED_BLOCKS)
        this.#blast = { centre, at: performance.now() }
    })
  }

  /** @type {(cell: Vec3, old: State) => boolean} of a block that has just gone */
  includes(cell, old) {
    const { bot } = this.#body
    const now = performance.now()
    const blast = this.#blast
    if (blast && now - blast.at < BLAST_MS && cell.distanceTo(blast.centre) < REACH_BLOCKS) return true
    if (!old.falls || now - this.dugAt > SLIDE_MS || cell.distanceTo(bot.entity.position) > REACH_BLOCKS) return false
    return peopleInView(this.#body).every((feet) => feet.distanceTo(cell) > PERSON_BLOCKS)
  }
}

module.exports = { Aftermath }
