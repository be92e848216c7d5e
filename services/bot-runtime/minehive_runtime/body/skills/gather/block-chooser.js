const { Vec3 } = require('vec3')
const { Failure } = require('../../core/task')
const { anyOf, spot } = require('../../core/words')
const { harvestObstacle, hasPickaxe } = require('../../hands/tools')
const { Depths, digsFromMine } = require('../../motion/depth')
const { Policy, REFUSED } = require('../../motion/policy')
const { bringIntoView, settle } = require('../../motion/travel')
const { isUnderWater } = require('../../world/breath')
const { blockTarget } = require('../../world/claims/claims')
const { SOIL } = require('../../world/marks')
const { isRoot } = require('../../world/plants')
const { Buildings } = require('../../world/structures/buildings')
const { clusterAt } = require('../../world/terrain/clusters')
const { findCheapest, findNearest } = require('../../world/terrain/scan')
const { feetIn } = require('../../world/terrain/sight')
const { SIDES, keyOf } = require('../../world/terrain/terrain')
const { approach, canMineFrom } = require('./mining')
const { LIES_ON_BEDS, againstShaft, againstWetDig, airMeter } = require('../../senses/wet-blocks')

const RADIUS = 64
const MAX_MISSES = 8
/** Seconds that it is worth to stay away from another's tree or pit, where they would take each other's drops. */
const ELBOW_ROOM = 8
/** Logs without leaves may have been put there by a player, so any tree comes first. */
const BARE_LOG = 60
/** Each log that a tree has beyond these costs a second, up to so many. */
const [SMALL_TREE_LOGS, BIG_TREE] = [8, 20]
/** A stalk that is cut above its root grows again, so all the tops in sight go first. */
const ROOT = 60
/** From the feet to the blocks that are broken without walking, lowest first, so that drops fall free. */
const AT_HAND = [0, 1, 2, 3, 4, 5].flatMap((y) => [0, -1, 1].flatMap((x) => [0, -1, 1].map((z) => new Vec3(x, y, z))))
const NEXT_DOOR = SIDES.flatMap(([x, z]) => [new Vec3(2 * x, 0.5, 2 * z), new Vec3(x + z, 0.5, z - x)])
/** Seconds for a block under another kind, which would have to go too. So a quarry gets below the soil. */
const OVERBURDEN = 1.5
/** Seconds for soil or sand at the bottom of a dent. A wide dent is better than a pit that has to be closed. */
const DEEPER_PIT = 10
/** Of the buried blocks that were passed over, so many are looked at for the reason. */
const SHAFTS_TRIED = 64
/** Under more blocks than this, clay or gravel is slower to get than from a lake's bed. */
const WORTH_A_DIVE = 6

/** @type {Promise<unknown>} */
let lastChoice = Promise.resolve()

/** Chooses the blocks of one collecting job, one after another, and gets the bot to them. */
class BlockChooser {
  /** Keys of blocks that proved out of reach.
   * @type {Set<number>} */
  #skipped = new Set()
  /** For each reason to leave a block alone, a block that it held for.
   * @type {Map<string, Point>} */
  #spared = new Map()
  /** The nearest block that water or lava keeps from the bot.
   * @type {{block: Point, reason: string, distance: number} | null} */
  #drowned = null
  /** What the last choice would have taken but for another's claim.
   * @type {import('../../world/claims/board').Target | null} */
  #contested = null
  /** Only for ranking logs: a tree stays a tree while it is felled. What is spared is judged anew each time. */
  #trees
  /** By the key of each log.
   * @type {Map<number, number>} */
  #treeSizes = new Map()
  #misses = 0
  #task
  #start
  #sparesRoots

  /**
   * @param {Task} task
   * @param {Point | null} [start] where to begin
   * @param {boolean} [sparesRoots] the swarm's own are always spared
   */
  constructor(task, start, sparesRoots = task.permit?.spares_sources) {
    this.#sparesRoots = sparesRoots
    this.#task = task
    this.#trees = new Buildings(task.terrain)
    this.#start = start ? new Vec3(start.x, start.y, start.z).floor() : null
  }

  /**
   * @param {string[]} names
   * @returns {Promise<Point | undefined>} a block that can be broken from where the bot stands
   */
  async atHand(names) {
    if (this.#start || this.#misses >= MAX_MISSES) return undefined
    const { terrain } = this.#task
    const cell = await settle(this.#task)
    if (isUnderWater(terrain, cell)) return undefined
    const policy = new Policy(this.#task)
    const { others } = this.#task.body.claims
    const block = AT_HAND.map((offset) => cell.plus(offset)).find(
      (block) =>
        names.includes(terrain.atPoint(block).name) &&
        !terrain.holdsBackLiquid(block.x, block.y, block.z) &&
        this.#surcharge(block, policy, others) <= ELBOW_ROOM &&
        canMineFrom(terrain, cell, block),
    )
    return block && (await this.#task.body.claims.confirm(this.#task, this.#claim(block))) ? block : undefined
  }

  /**
   * Whether another such block is one step away.
   * @param {string[]} names
   */
  isMoreNextDoor(names) {
    const { bot, terrain } = this.#task
    return NEXT_DOOR.some((offset) => {
      const { name, unripe } = terrain.atPoint(bot.entity.position.plus(offset))
      return names.includes(name) && !unripe
    })
  }

  /**
   * Walks to the most promising block that can be reached.
   * @param {string[]} names
   * @returns {Promise<Point>}
   */
  async walkToNext(names) {
    const task = this.#task
    const { claims } = task.body
    if (this.#start) await bringIntoView(task, this.#start)
    while (this.#misses < MAX_MISSES) {
      const block = await this.#chooseInTurn(names)
      if (!block && this.#contested) {
        await claims.outwait(task, this.#contested)
        continue
      }
      if (!block) break
      if (!(await claims.confirm(task, block))) continue
      const isGone = () => !names.includes(task.terrain.atPoint(block).name)
      const isToolless = () => harvestObstacle(task.bot, task.terrain.atPoint(block).name) !== null
      // The hive makes a new pickaxe in less time than a few blocks of rock take by hand.
      const hadPickaxe = task.permit && hasPickaxe(task.bot)
      const isBareHanded = () => Boolean(hadPickaxe) && !hasPickaxe(task.bot)
      const shouldStop = () => isGone() || claims.isLost || isToolless() || isBareHanded()
      const trip = await approach(task, block, { shouldStop })
      if (!isGone() && isToolless()) return block
      if (trip === 'stopped' && isBareHanded())
        throw new Failure('needs_tool', `The pickaxe broke on the way to ${spot(block)}.`)
      if (trip === 'stopped' && !isGone()) continue
      this.#start = null
      // Somebody may have built there while the bot was on its way.
      if (trip === 'arrived' && !isGone() && new Policy(task).againstTaking(block)) continue
      if (trip === 'arrived' && !isGone()) return block
      if (!isGone()) this.#skipAround(block)
    }
    if (this.#spared.has(REFUSED))
      throw new Failure('refused', `The server does not allow digging ${anyOf(names)} here.`)
    if (this.#skipped.size > 0) throw new Failure('no_path', `There is no way to the ${anyOf(names)} nearby.`)
    for (const [reason, block] of this.#spared) {
      const { name } = task.terrain.atPoint(block)
      throw new Failure('not_allowed', `Found none that may be dug: the ${name} at ${spot(block)} ${reason}.`)
    }
    if (this.#drowned) {
      const { block, reason } = this.#drowned
      const { name } = task.terrain.atPoint(block)
      throw new Failure('none_nearby', `Found none that can be dug: the ${name} at ${spot(block)} ${reason}.`)
    }
    throw new Failure('none_nearby', `There is no ${anyOf(names)} to dig within ${RADIUS} blocks.`)
  }

  /** @param {boolean} broken how the last block turned out; a run of failures ends the job */
  record(broken) {
    this.#misses = broken ? 0 : this.#misses + 1
  }

  /**
   * Bots choose one after another, so that each sees the claims of those before it.
   * @param {string[]} names
   */
  async #chooseInTurn(names) {
    const origin = this.#start ?? (await settle(this.#task))
    const choice = lastChoice.then(() => this.#choose(names, origin))
    lastChoice = choice.catch(() => {})
    return this.#task.wait(choice)
  }

  /**
   * @param {string[]} names
   * @param {Point} origin
   * @returns {Promise<Point | undefined>}
   */
  async #choose(names, origin) {
    const policy = new Policy(this.#task)
    const { others } = this.#task.body.claims
    this.#contested = null
    /** @type {(block: Point, cover: number) => number} */
    const surcharge = (block, cover) => this.#surcharge(block, policy, others, cover)
    const depths = new Depths(this.#task.terrain)
    const digs = depths.isDeep(origin) ? digsFromMine(depths, origin) : undefined
    const found = await findCheapest(this.#task, { names, origin, radius: RADIUS, limit: 1, surcharge, digs })
    const [dry] = [...found.values()].flat().sort((a, b) => a.seconds - b.seconds)
    const isDeepDown = dry?.cover > WORTH_A_DIVE && names.some((name) => LIES_ON_BEDS.test(name))
    const wet =
      !dry || isDeepDown ? await this.#nearestWet(names, (block) => surcharge(block, 0) < Infinity) : undefined
    const best = wet ?? dry
    this.#task.check()
    // Others may have claimed it while the land was searched.
    if (best && this.#task.body.claims.rival(blockTarget('', best))) return this.#choose(names, origin)
    return best && this.#claim(best)
  }

  /**
   * What lies in shallow water is slow to get, so it is taken only when nothing dry is left near the surface.
   * @param {string[]} names
   * @param {(block: Point) => boolean} isAllowed
   * @returns {Promise<Point | undefined>}
   */
  async #nearestWet(names, isAllowed) {
    const { bot, terrain } = this.#task
    const airFor = airMeter(bot)
    let shafts = 0
    this.#drowned = null
    /** @param {Point} block */
    const accepts = (block) => {
      const isWet = terrain.holdsBackLiquid(block.x, block.y, block.z)
      if (!isWet && shafts++ >= SHAFTS_TRIED) return false
      const reason = isWet ? againstWetDig(terrain, block, airFor) : againstShaft(terrain, block)
      if (!reason) return isWet && isAllowed(block)
      const distance = feetIn(block).distanceTo(bot.entity.position)
      if (distance < (this.#drowned?.distance ?? Infinity)) this.#drowned = { block, reason, distance }
      return false
    }
    const wants = (/** @type {State} */ { name }) => names.includes(name)
    return (await findNearest(this.#task, { wants, accepts, radius: RADIUS, limit: 1 }))[0]
  }

  /**
   * @param {Point} block
   * @param {Policy} policy
   * @param {import('../../world/claims/board').Claim[]} others
   */
  #surcharge(block, policy, others, cover = 0) {
    const { x, y, z } = block
    if (this.#skipped.has(keyOf(block)) || !policy.isFreeToBreak(x, y, z)) return Infinity
    const { name, log, unripe, falls } = this.#task.terrain.atPoint(block)
    const isFoot = isRoot(this.#task.terrain, block)
    const isKept = isFoot && (this.#sparesRoots || policy.rules.isOurs(block))
    const reason = unripe ? 'is not ripe' : isKept ? 'is left to grow again' : policy.againstTaking(block, cover)
    if (reason) {
      if (!this.#spared.has(reason)) this.#spared.set(reason, block)
      return Infinity
    }
    const near = others.filter(({ target: { low } }) => low && Math.hypot(low.x - x, low.z - z) < 3.5)
    if (near.length > 0 && this.#task.body.claims.rival(blockTarget(name, block), near)) {
      this.#contested ??= blockTarget(name, block)
      return Infinity
    }
    const above = this.#task.terrain.at(x, y + 1, z)
    const overburden = above.ground && above.name !== name ? OVERBURDEN : 0
    if (isFoot) return ROOT
    if ((falls || SOIL.test(name)) && this.#task.body.marks.wouldDeepen(block)) return DEEPER_PIT
    return Math.max(near.length > 0 ? ELBOW_ROOM : 0, overburden) + (log ? this.#tollOn(block) : 0)
  }

  /** @param {Point} log a tree that is cut into has to be felled whole, so small ones and those that are begun go first */
  #tollOn(log) {
    const { body, terrain } = this.#task
    if (this.#trees.judgeLog(log) === 'bare') return BARE_LOG
    if ([body, ...body.siblings].some(({ marks }) => marks.at(log))) return 0
    if (!this.#treeSizes.has(keyOf(log))) {
      const tree = clusterAt(terrain, log, () => true)
      for (const key of tree.keys()) this.#treeSizes.set(key, tree.size)
    }
    return Math.min(BIG_TREE, Math.max(0, Number(this.#treeSizes.get(keyOf(log))) - SMALL_TREE_LOGS))
  }

  /** @param {Point} block */
  #claim(block) {
    const { body, terrain } = this.#task
    body.claims.set(blockTarget(terrain.atPoint(block).name, block))
    return block
  }

  /**
   * What lies beside or above an unreachable block is seldom any better.
   * @param {Point} block
   */
  #skipAround({ x, y, z }) {
    this.#misses++
    for (const offset of AT_HAND) this.#skipped.add(keyOf(offset.offset(x, y, z)))
  }
}

module.exports = { BlockChooser }
