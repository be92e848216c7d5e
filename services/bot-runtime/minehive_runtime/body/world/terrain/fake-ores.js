// Some servers (Paper's anti-xray in engine modes 2 and 3) show buried rock as ore until a neighbour is dug.

/** Ores that must turn to rock before the server is doubted. */
const PROOF = 3
const DOUBT_MS = 15 * 60_000
/** A server takes fakes back only around a dig. Further off, somebody is changing the land. */
const DIG_RANGE = 8
const ROCK = /^(stone|deepslate|granite|diorite|andesite|tuff|netherrack)$/

/** Counts the ores that turn to rock beside a bot. */
class FakeOres {
  #count = 0
  #lastAt = -Infinity

  /** @param {Bot} bot */
  constructor(bot) {
    bot.on('blockUpdate', (old, { name, position }) => {
      if (!old?.name.endsWith('_ore') || !ROCK.test(name)) return
      if (position.distanceTo(bot.entity.position) > DIG_RANGE) return
      this.#count = this.#isRecent ? this.#count + 1 : 1
      this.#lastAt = performance.now()
    })
  }

  get areProven() {
    return this.#count >= PROOF && this.#isRecent
  }

  get #isRecent() {
    return performance.now() - this.#lastAt < DOUBT_MS
  }
}

/** @param {BotBody} body */
function hasSeenFakeOres(body) {
  return [body, ...body.siblings].some(({ terrain }) => terrain.fakeOres.areProven)
}

/** @type {(terrain: Terrain, x: number, y: number, z: number) => boolean} */
function isExposed(terrain, x, y, z) {
  return [-1, 1].some(
    (d) => terrain.at(x + d, y, z).open || terrain.at(x, y + d, z).open || terrain.at(x, y, z + d).open,
  )
}

module.exports = { FakeOres, hasSeenFakeOres, isExposed }
