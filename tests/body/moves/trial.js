// A bot on a few made-up blocks, with the real search, walker and physics, and no server. Time passes only in ticks.
// Feet are at y = 0 on the untouched land.

const assert = require('node:assert/strict')
const { EventEmitter } = require('node:events')
const { setImmediate: nextPass } = require('node:timers/promises')
const registry = require('prismarine-registry')('1.21.4')
const Item = require('prismarine-item')(registry)
const { Physics, PlayerState } = require('prismarine-physics')
const { Vec3 } = require('vec3')
const { Land } = require('../made-up-land')

const BODY = '../../../services/bot-runtime/minehive_runtime/body'
const { climbAsVanilla } = require(`${BODY}/client/mends/climbing`)
const { stopAtCorners } = require(`${BODY}/client/mends/corners`)
const { tunePhysics } = require(`${BODY}/client/tuning/physics`)
const { Task } = require(`${BODY}/core/task`)
const { Answers } = require(`${BODY}/hands/server-answers`)
const { isSameCell, towards } = require(`${BODY}/motion/goals`)
const { Policy } = require(`${BODY}/motion/policy`)
const { search } = require(`${BODY}/motion/search`)
const { swimToAir } = require(`${BODY}/motion/travel`)
const { catchFalls } = require(`${BODY}/motion/soft-landing`)
const { treadWater } = require(`${BODY}/motion/steering`)
const { Walker } = require(`${BODY}/motion/walker`)
const { Site } = require(`${BODY}/skills/build/site`)
const { SitePolicy } = require(`${BODY}/skills/build/site-policy`)
const { Marks } = require(`${BODY}/world/marks`)
const { Memory } = require(`${BODY}/world/memory`)
const { Rules } = require(`${BODY}/world/rules`)
const { FULL_AIR, airOf, isSubmerged } = require(`${BODY}/world/breath`)
const { FACES } = require(`${BODY}/world/terrain/sight`)
const { cellOf } = require(`${BODY}/world/terrain/standing`)

const TICK_MS = 50
const HOTBAR = 36
const DIG_FINISH = 2
const AIR_SUPPLY = registry.entitiesByName.player.metadataKeys.indexOf('air_supply')
const DROPS = { stone: 'cobblestone', deepslate: 'cobbled_deepslate', grass_block: 'dirt' }
const NO_KEYS = { forward: false, back: false, left: false, right: false, jump: false, sprint: false, sneak: false }

/** A task whose waits are counted in ticks. */
class TickedTask extends Task {
  async until(condition, ms) {
    for (let left = ms; !condition(); left -= TICK_MS) {
      if (left <= 0) return false
      await this.tick()
    }
    return true
  }

  sibling() {
    return new TickedTask(this.body)
  }

  sleep(ms) {
    return this.until(() => false, ms)
  }
}

/** What the moves use of mineflayer's bot. */
function botAt(position) {
  const slots = Array(46).fill(null)
  const bot = Object.assign(new EventEmitter(), {
    registry,
    version: '1.21.4',
    _client: new EventEmitter(),
    physics: Object.assign(Physics(registry, null), {
      playerHalfWidth: Math.fround(0.3),
      playerHeight: Math.fround(1.8),
    }),
    entity: {
      name: 'player',
      metadata: [],
      position,
      velocity: new Vec3(0, -0.08, 0),
      onGround: true,
      yaw: 0,
      pitch: 0,
      effects: {},
    },
    game: { gameMode: 'survival', dimension: 'overworld' },
    inventory: { slots, items: () => slots.filter(Boolean) },
    players: {},
    entities: {},
    time: { age: 0 },
    health: 20,
    food: 20,
    jumpTicks: 0,
    quickBarSlot: 0,
    keys: { ...NO_KEYS },
    setControlState(key, isDown) {
      bot.jumpQueued ||= key === 'jump' && isDown && !bot.keys.jump
      bot.keys[key] = isDown
    },
    clearControlStates: () => Object.assign(bot.keys, NO_KEYS),
    look: (yaw, pitch) => Object.assign(bot.entity, { yaw, pitch }),
    lookAt: (point) => Object.assign(bot, { aim: point }),
    swingArm() {},
    activateItem: () => bot._client.write('use_item'),
    setQuickBarSlot: (index) => Object.assign(bot, { quickBarSlot: index }),
  })
  return Object.defineProperty(bot, 'heldItem', { get: () => slots[HOTBAR + bot.quickBarSlot] })
}

class Trial {
  /** After each tick: where the feet were, whether on the ground, and which keys were down. */
  ticks = []
  /** Whether water was poured while the bot was still in the air. */
  wasPoured = false
  /** Called after each tick, for a test that changes something on the way. */
  onTick = () => {}
  mostTicks = 2000
  #policyNow = () => new Policy(this.task)

  /** `from` is a cell as `[x, y, z]`. `movement` and `areas` are as a user sets them. */
  constructor({
    from = [0, 0, 0],
    items = {},
    movement = { dig: false },
    areas = [],
    biome,
    land = new Land(biome),
  } = {}) {
    this.land = land
    const { terrain } = this.land
    const bot = botAt(new Vec3(...from).offset(0.5, 0, 0.5))
    bot._client.write = (name, packet) => this.#answers[name](packet)
    stopAtCorners(bot)
    climbAsVanilla(bot)
    bot.emit('inject_allowed')
    tunePhysics(bot, terrain)
    bot.on('physicsTick', () => treadWater(bot, terrain))
    const claims = { siteHolder: () => null, isOn: () => false }
    const locator = { dimension: 'overworld', holdsHere: () => true }
    const belongings = { at() {} }
    const awareness = { litter: { witness: { digs: () => () => {} } } }
    this.bot = bot
    const body = { bot, siblings: [], terrain, claims, locator, belongings, awareness, policy: { movement, areas } }
    this.task = new TickedTask({ ...body, answers: new Answers(bot), memory: new Memory(body), rules: new Rules(body) })
    this.task.body.marks = new Marks(this.task.body)
    catchFalls(this.task.sibling())
    for (const [name, count] of Object.entries(items)) this.#give(name, count)
  }

  /** What a server does about each packet. A move that sends another kind adds it here. */
  #answers = {
    block_dig: ({ status, location }) => {
      const { name, template } = this.land.terrain.atPoint(location)
      if (status !== DIG_FINISH && template.hardness > 0) return
      this.#set(location, 'air')
      if (name !== 'powder_snow') this.#give(DROPS[name] ?? name, 1)
    },
    // Only a bucket, at the ground below, from where the bot was before this tick's step.
    use_item: () => {
      const { heldItem, inventory, aim } = this.bot
      const feet = this.ticks.at(-2)
      const cell = new Vec3(feet.x, feet.y + 0.1, feet.z).floor()
      while (!this.land.terrain.atPoint(cell.offset(0, -1, 0)).floor) cell.y--
      if (!aim.floored().equals(cell) || feet.y + 1.62 - cell.y > 4.5) return
      const isFull = heldItem.name === 'water_bucket'
      this.wasPoured ||= isFull && feet.y > cell.y
      this.#set(cell, isFull ? 'water' : 'air')
      inventory.slots[heldItem.slot] = null
      this.#give(isFull ? 'bucket' : 'water_bucket', 1)
    },
    block_place: ({ location, direction }) => {
      const { heldItem, inventory } = this.bot
      const { trapdoor, opened, text } = this.land.terrain.atPoint(location)
      if (trapdoor) return this.#set(location, text.replace(`open=${opened}`, `open=${!opened}`))
      this.#set(location.plus(FACES[direction]), heldItem.name)
      if (--heldItem.count === 0) inventory.slots[heldItem.slot] = null
    },
  }

  #set(position, block) {
    this.land.set(position.toArray(), block)
    this.bot.emit('blockUpdate', null, { position })
  }

  #give(name, count) {
    const { slots } = this.bot.inventory
    const slot = slots.find((stack) => stack?.name === name)?.slot ?? this.#freeSlot
    slots[slot] = Object.assign(new Item(registry.itemsByName[name].id, this.count(name) + count), { slot })
  }

  get #freeSlot() {
    const { slots } = this.bot.inventory
    const slot = slots.indexOf(null, HOTBAR)
    return slot < HOTBAR + 9 ? slot : slots.indexOf(null, 9)
  }

  count = (name) => this.bot.inventory.items().find((stack) => stack.name === name)?.count ?? 0

  get air() {
    return airOf(this.bot)
  }

  set air(ticks) {
    this.bot.entity.metadata[AIR_SUPPLY] = ticks
  }

  blockAt = (cell) => this.land.terrain.at(...cell).name

  /** From now on the bot moves as a builder does, on a site between these corners. */
  buildsOn(low, high, spare = 0) {
    const site = new Site({ low: new Vec3(...low), high: new Vec3(...high), tops: [] })
    this.#policyNow = () => new SitePolicy(this.task, site, spare)
    return site
  }

  /** The path to a cell, or nothing. */
  async pathTo(cell) {
    const end = new Vec3(...cell)
    const goal = towards(end.offset(0.5, 0, 0.5), 1, (stop) => isSameCell(stop, end))
    return (await search(this.#policyNow(), this.#cell, { ...goal, allows: () => true, cells: 600 })) ?? null
  }

  /** Finds the path to a cell and walks it. */
  async walkTo(cell) {
    const path = await this.pathTo(cell)
    assert.ok(path, `There is no path to ${cell}.`)
    const progress = await this.play(new Walker(this.#policyNow, this.#cell, path).walk())
    return { progress, moves: path.map(({ move }) => move) }
  }

  swimsToAir = () => this.play(swimToAir(this.task))

  /** Lets ticks pass until the bot's work has ended. */
  async play(work) {
    let isOver = false
    const end = () => {
      isOver = true
    }
    for (work.then(end, end); !isOver; await nextPass()) this.#tick()
    return work
  }

  /** The same, and the bot has to end up there. Resolves to the moves that it made. */
  async arrivesAt(cell) {
    const { progress, moves } = await this.walkTo(cell)
    assert.deepEqual([progress, this.#cell.toArray()], ['arrived', cell])
    return moves
  }

  get #cell() {
    return cellOf(this.land.terrain, this.bot.entity.position)
  }

  #tick() {
    const { bot } = this
    assert.ok(this.ticks.length < this.mostTicks, 'The walk does not end.')
    bot.physics.simulatePlayer(new PlayerState(bot, bot.keys)).apply(bot)
    this.air = isSubmerged(bot, this.land.terrain) ? this.air - 1 : Math.min(FULL_AIR, this.air + 4)
    this.ticks.push({ ...bot.entity.position, onGround: bot.entity.onGround, air: this.air, ...bot.keys })
    this.onTick()
    bot.emit('physicsTick')
  }
}

/** A move by the name of its module. */
const move = (name) => require(`${BODY}/motion/moves/${name}`)

/** An area of one kind between two cells. */
const area = (kind, low, high) => ({ kind, low: new Vec3(...low), high: new Vec3(...high) })

module.exports = { Trial, area, move }
