// Whether people lie in bed and only the swarm keeps the night from passing. The action bar tells every player in the
// overworld how many sleep and how many have to.

const { isOfSwarm } = require('../world/players')

const loadChat = /** @type {any} */ (require('prismarine-chat'))

const SPECTATOR = 3
/** The count, the list of players and who lies down come in packets of their own. */
const STEADY_MS = 1500

/**
 * @param {{asleep: number, needed: number}} count the server's
 * @param {{people: number, bots: number, botsAsleep: number}} online those who are no spectators, in any dimension
 * @returns {boolean} whether the people in bed would be enough without the bots
 */
function waitsForBots({ asleep, needed }, { people, bots, botsAsleep }) {
  const sleepers = Math.min(asleep - botsAsleep, people)
  if (sleepers <= 0 || needed > sleepers + bots) return false
  if (needed === sleepers + bots) return true
  // No client is told playersSleepingPercentage. This is the least that `needed` allows it to be.
  return sleepers > (people * (needed - 1)) / (people + bots)
}

class Sleepers {
  /** Null while nobody waits: none is in bed, or enough are.
   * @type {{asleep: number, needed: number} | null} */
  #count = null
  #calledAt = Infinity
  #body

  /** @param {BotBody} body */
  constructor(body) {
    const { bot } = body
    this.#body = body
    bot._client.on('system_chat', ({ content, isActionBar }) => {
      if (!isActionBar) return
      const { translate, with: numbers = [] } = loadChat(bot.registry).fromNotch(content)
      const [asleep, needed] = numbers.map(String).map(Number)
      if (translate === 'sleep.players_sleeping') this.#count = { asleep, needed }
      if (translate === 'sleep.skipping_night') this.#count = null
    })
    bot.on('respawn', () => {
      this.#count = null
    })
  }

  /** To be asked often, since it says yes only once that has held for a moment. */
  get isBedtime() {
    const isCalled = this.#count !== null && !this.#body.bot.isSleeping && waitsForBots(this.#count, this.#online())
    this.#calledAt = isCalled ? Math.min(this.#calledAt, performance.now()) : Infinity
    return performance.now() - this.#calledAt > STEADY_MS
  }

  /** Whether none but bots are left in bed. */
  get haveRisen() {
    return this.#count !== null && this.#count.asleep <= this.#online().botsAsleep
  }

  #online() {
    const body = this.#body
    const players = Object.values(body.bot.players).filter(({ gamemode }) => gamemode !== SPECTATOR)
    const bots = players.filter(({ username }) => isOfSwarm(body, username)).length
    const botsAsleep = [body, ...body.siblings].filter(({ bot }) => bot.isSleeping).length
    return { people: players.length - bots, bots, botsAsleep }
  }
}

module.exports = { Sleepers, waitsForBots }
