// What a bot remembers from one job to the next, for as long as it is connected.

const { Spoil } = require('./items/spoil')

const REMEMBER_MS = 10 * 60_000
/** Protection covers whole plots, so each refusal near an earlier one rules out a wider square. */
const REFUSED_RADII = [2, 4, 8, 16]
const SAME_PLOT = 32

/** The places where the server said no. */
class Refusals {
  /** @type {(Point & {radius: number, until: number})[]} */
  #places = []

  /** @param {Point} block one chest, door or the like */
  addBlock({ x, y, z }) {
    this.#places.push({ x, y, z, radius: 0, until: performance.now() + REMEMBER_MS })
  }

  /** @param {Point} block */
  addPlot({ x, y, z }) {
    const earlier = this.#current().filter((place) => Math.hypot(place.x - x, place.z - z) < SAME_PLOT).length
    const radius = REFUSED_RADII[Math.min(earlier, REFUSED_RADII.length - 1)]
    this.#places.push({ x, y, z, radius, until: performance.now() + REMEMBER_MS })
  }

  /** @param {Point} block */
  has({ x, y, z }) {
    return this.#current().some(
      (place) =>
        Math.max(Math.abs(place.x - x), Math.abs(place.z - z)) <= place.radius && (place.radius > 0 || place.y === y),
    )
  }

  forget() {
    this.#places = []
  }

  #current() {
    while (this.#places.length > 0 && this.#places[0].until < performance.now()) this.#places.shift()
    return this.#places
  }
}

class Memory {
  refusedDigs = new Refusals()
  refusedUses = new Refusals()
  /** Doors and gates that the bot has to put back as it found them.
   * @type {{door: Point, opened: boolean}[]} */
  doors = []
  /** How much of the dirt in the inventory was asked for, and so is not for building with. */
  keptDirt = 0
  spoil = new Spoil()
  /** The spawner that it last went to fight at.
   * @type {Point | null} */
  spawner = null
  /** When it last dug with a pickaxe. */
  pickedAt = -Infinity
  /** When it last broke a block. */
  dugAt = -Infinity
  /** Where it last put a torch down, or tried to.
   * @type {Vec3 | null} */
  lastTorch = null
  /** The path that the bot is on, for the map.
   * @type {Point[]} */
  route = []
  /** The boat that the bot has put down and not yet taken back.
   * @type {Entity | null} */
  boat = null
  /** The last fall that the bot poured water for: whether that worked, and it has the water back.
   * @type {Promise<boolean> | null} */
  landing = null
  /** Above 0 while the bot does something under water for which it has counted its air. */
  dives = 0
  /** The building that the bot last worked on, which its other jobs leave alone.
   * @type {Site | null} */
  site = null
  /** Set while the bot may be up on that building.
   * @type {((task: Task) => Promise<void>) | null} */
  climbDown = null
  /** The shelter that the bot is in or is walking to. It is undefined until the bot has seen where it logged in.
   * @type {import('./burrow').Burrow | null | undefined} */
  burrow
  /** The blocks that it has put round itself in a fight, and has to take down again.
   * @type {{block: Point, item: string}[]} */
  cover = []

  /** @param {BotBody} body */
  constructor({ bot, locator }) {
    // What was refused in adventure mode, or left behind in another dimension, says nothing about here and now.
    let [mode, world] = ['', '']
    bot.on('game', () => {
      const hasMoved = locator.world !== world
      if (hasMoved) Object.assign(this, { doors: [], route: [], site: null, climbDown: null, cover: [], spawner: null })
      if (hasMoved || bot.game.gameMode !== mode) for (const each of [this.refusedDigs, this.refusedUses]) each.forget()
      mode = bot.game.gameMode
      world = locator.world
    })
  }
}

exports.Memory = Memory
