// What the broker last said that everyone has claimed. The bodies of one process share it.

/**
 * @typedef {Pick<Orders.Target, 'kind' | 'name'> & Partial<Orders.Target>} Target
 * @typedef {{holder: string, target: Target, guest?: boolean}} Claim
 */

/** @type {(target: Target) => string} */
const keyOf = ({ low, entity }) => (low ? `${low.x},${low.y},${low.z}` : `#${entity}`)

/** @type {(site: Target, cell: Point) => boolean} */
const covers = ({ low, high }, { x, y, z }) =>
  !!low && !!high && x >= low.x && x < high.x + 1 && y >= low.y && y < high.y + 1 && z >= low.z && z < high.z + 1

class Board {
  on = true
  /** The swarm's bots on other runtimes. None while the broker is away.
   * @type {string[]} */
  peers = []
  /** @type {(Claim & {until: number})[]} */
  #sites = []
  /** @type {(Claim & {until: number})[]} */
  #things = []

  switchOff() {
    this.on = false
  }

  /** @param {Orders.ShowClaims} news */
  update({ claims, peers }) {
    const dated = claims.map((claim) => ({ ...claim, until: performance.now() + claim.ms }))
    this.#sites = dated.filter(({ target }) => target.kind === 'site')
    this.#things = dated.filter(({ target }) => target.kind !== 'site')
    this.peers = peers
  }

  /** @returns {Claim[]} those on blocks, furnaces and animals */
  get things() {
    const now = performance.now()
    return this.#things.filter(({ until }) => until > now)
  }

  /**
   * @param {Point} cell
   * @param {import('../locator').Locator} locator of the bot that asks
   * @returns {Claim | undefined}
   */
  siteAt(cell, locator) {
    return this.#sites.find(
      ({ target, until }) => covers(target, cell) && locator.holdsHere(target) && until > performance.now(),
    )
  }
}

exports.Board = Board
exports.keyOf = keyOf
