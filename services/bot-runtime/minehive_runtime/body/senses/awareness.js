const { wantsAir } = require('../motion/diving')
const { airOf } = require('../world/breath')
const { INTRUDER_BLOCKS, burrowAround, lurkerDistance } = require('../world/burrow')
const { animalTarget } = require('../world/claims/claims')
const { canSee, creaturesWithin, distanceTo, isAlive, isMonster, isPrey, reasonToSpare } = require('../world/creatures')
const { isFoe } = require('../world/foes')
const { contentOf } = require('../world/items/drops')
const { keptItems, ownStacks, surplus, tally } = require('../world/items/inventory')
const { keepingOf } = require('../world/items/keeping')
const { isOfSwarm } = require('../world/players')
const { betterArmor } = require('./armor')
const { hazardOf, isBurning } = require('./hazards')
const { estimateLight } = require('./light')
const { Litter } = require('./litter/litter')
const { Sleepers } = require('./sleepers')
const { Threats } = require('./threats')
const { Wounds } = require('./wounds')
const { isAtUnlitWork } = require('./work-light')
const { isPickaxeSpent } = require('./worn-tools')

/** A little under four ticks. */
const SURVEY_MS = 175
/** Three times that, for an idle bot with no monster and no item near. */
const CALM_SURVEY_MS = 575
const LIGHT_MS = 1000
const CROWDED_MS = 1000
const SHUN_MS = 20_000
const RANGE = { prey: 48, monsters: 16, person: 16, company: 10, busySibling: 16, crowd: 0.5, owner: 48 }
const LISTED = 6
/** Only a bot below this food level can be hungry, so no other looks for prey. */
const PECKISH = 18
const STUCK_BLOCKS = 0.75
const WALKING = /** @type {const} */ (['forward', 'back', 'left', 'right'])

/** The senses that modes decide from. Numbers are coarse, so that few of them change in a tick. */
class Awareness {
  /** Until when each entity that could not be reached, or is spared, is left out.
   * @type {WeakMap<Entity, number>} */
  #shunned = new WeakMap()
  #stuckTicks = 0
  /** @type {Vec3 | undefined} */
  #stuckAt
  #surveyedAt = -Infinity
  #isCalm = false
  #litAt = -Infinity
  #roomyAt = performance.now()
  #body
  #bot

  /** @param {BotBody} body */
  constructor(body) {
    const { bot } = body
    this.#body = body
    this.#bot = bot
    this.litter = new Litter(body)
    this.sleepers = new Sleepers(body)
    this.threats = new Threats(body)
    this.wounds = new Wounds(body)
    bot.on('physicsTick', () => this.#countStuckTicks())
    bot.on('entitySpawn', () => this.stir())
    bot.on('health', () => this.stir())
  }

  /** @param {Entity} entity */
  shun(entity) {
    this.#shunned.set(entity, performance.now() + SHUN_MS)
  }

  /** @param {Entity} entity */
  isShunned(entity) {
    return performance.now() < (this.#shunned.get(entity) ?? 0)
  }

  stir() {
    this.#isCalm = false
  }

  /** Makes the next reading a full one, so that no mode decides from what was true before an act. */
  refresh() {
    this.#surveyedAt = this.#litAt = -Infinity
    this.#stuckTicks = 0
  }

  dangers() {
    const { bot, terrain, portals } = this.#body
    const hazard = portals.hasArrived ? hazardOf(bot, terrain) : null
    const { hits, attacker, death } = this.wounds
    const seen = attacker && isAlive(bot, attacker) && this.#matters(attacker) ? this.#sighting(attacker) : null
    return {
      hurt: hits > 0 ? { number: hits, attacker: seen, by_player: attacker?.type === 'player' } : null,
      death,
      hazard: hazard === 'portal' && portals.crossing ? null : hazard,
      burning: isBurning(bot),
      submerged: wantsAir(this.#body),
      air: Math.floor(airOf(bot) / 30) * 30,
      stuck_ticks: Math.floor(this.#stuckTicks / 10) * 10,
    }
  }

  /** The costly readings that are due. */
  surroundings() {
    const now = performance.now()
    const pause = this.#isCalm && !this.#body.busy ? CALM_SURVEY_MS : SURVEY_MS
    /** @type {Record<string, unknown>[]} */
    const readings = now - this.#surveyedAt >= pause ? [this.#survey(now)] : []
    if (now - this.#litAt >= LIGHT_MS) {
      this.#litAt = now
      readings.push({ light: estimateLight(this.#bot, this.#body.terrain) })
    }
    return readings
  }

  /** @param {number} now */
  #survey(now) {
    const { bot, terrain } = this.#body
    this.#surveyedAt = now
    this.wounds.noteInventory()
    const creatures = creaturesWithin(bot, bot.food < PECKISH ? RANGE.prey : RANGE.monsters)
    /** @param {number} range */
    const within = (range) => creatures.filter((creature) => distanceTo(bot, creature) <= range)
    if (!within(RANGE.crowd).some(({ type }) => type === 'player')) this.#roomyAt = now
    const monsters = within(RANGE.monsters).filter(
      (creature) =>
        isFoe(bot, creature) && this.#matters(creature) && !this.isShunned(creature) && canSee(bot, terrain, creature),
    )
    const near = monsters.length > 0 ? within(RANGE.company) : []
    this.#isCalm = !creatures.some(isMonster) && !this.litter.hasAny()
    // An enderman takes a look for an attack.
    const company = within(RANGE.company).find(({ name }) => name !== 'enderman')
    // What a working bot digs up or tosses is its own, even where it has to walk for it.
    const nearWork = this.#body.siblingsAwaitingDrops.filter(
      (other) => distanceTo(bot, other.bot.entity) < RANGE.busySibling,
    )
    const drop = nearWork.length > 0 ? undefined : this.litter.free().find((item) => !this.isShunned(item))
    const foods = ownStacks(bot).flatMap(({ name }) => bot.registry.foodsByName[name] ?? [])
    const burrow = burrowAround(this.#body)
    return {
      monsters: monsters.slice(0, LISTED).map((each) => ({ ...this.#sighting(each), ...this.threats.describe(each) })),
      allies: near.filter(({ username }) => username && isOfSwarm(this.#body, username)).length,
      prey: bot.food < PECKISH ? this.#prey(creatures) : [],
      company: company ? this.#sighting(company) : null,
      drop: drop ? { ...this.#sighting(drop), name: contentOf(drop)?.name } : null,
      crowded: now - this.#roomyAt > CROWDED_MS,
      handover_near: this.litter.hasToss() || nearWork.some(({ traits }) => traits?.is_handover),
      foods: Object.fromEntries(foods.map(({ name, foodPoints }) => [name, foodPoints])),
      better_armor: betterArmor(bot),
      grave: this.wounds.grave?.position ?? null,
      way_home: this.#body.portals.wayHome,
      at_unlit_work: isAtUnlitWork(this.#body),
      pickaxe_spent: isPickaxeSpent(this.#body),
      untidy: this.#body.marks.isDue,
      person_near: within(RANGE.person).some(({ username }) => username && !isOfSwarm(this.#body, username)),
      bedtime: this.sleepers.isBedtime,
      sheltered: burrow !== null,
      lurker: burrow && lurkerDistance(bot, burrow),
      ...this.#kept(),
    }
  }

  /** @param {Entity} creature a bot that has begun to dig in is safest if it goes on, unless that is in there with it */
  #matters(creature) {
    return !burrowAround(this.#body) || distanceTo(this.#bot, creature) < INTRUDER_BLOCKS
  }

  #kept() {
    const bot = this.#bot
    const keeping = keepingOf(bot)
    keeping.reconcile(keeping.entries.length > 0 ? surplus(keptItems(bot), tally(bot.inventory.items())) : {})
    const near = keeping.entries.find(({ owner }) => {
      const entity = owner && Object.hasOwn(bot.players, owner) && bot.players[owner].entity
      return entity && isAlive(bot, entity) && distanceTo(bot, entity) <= RANGE.owner
    })
    return { kept: keeping.entries.map((entry) => ({ ...entry })), owner_near: near?.owner ?? null }
  }

  /**
   * The nearest of each kind. Looking for pens takes time, so a survey stops at the first animal that is spared.
   * @param {Entity[]} creatures
   */
  #prey(creatures) {
    /** @type {Map<string | undefined, Entity>} */
    const nearest = new Map()
    const { claims } = this.#body
    for (const animal of claims.freeFirst(creatures.filter(isPrey), animalTarget)) {
      if (this.isShunned(animal) || nearest.has(animal.name)) continue
      const rival = claims.rival(animalTarget(animal))
      if (rival && !rival.guest) break
      if (reasonToSpare(this.#body, animal)) {
        this.shun(animal)
        break
      }
      nearest.set(animal.name, animal)
    }
    return [...nearest.values()].map((animal) => this.#sighting(animal))
  }

  /** @param {Entity} entity */
  #sighting(entity) {
    return { id: entity.id, name: entity.username ?? entity.name, distance: Math.round(distanceTo(this.#bot, entity)) }
  }

  #countStuckTicks() {
    const bot = this.#bot
    if (!WALKING.some((control) => bot.getControlState(control))) return
    const { position } = bot.entity
    if (this.#stuckAt && this.#stuckAt.xzDistanceTo(position) < STUCK_BLOCKS && position.y < this.#stuckAt.y + 1.5) {
      this.#stuckTicks++
    } else {
      this.#stuckAt = position.clone()
      this.#stuckTicks = 0
    }
  }
}

exports.Awareness = Awareness
