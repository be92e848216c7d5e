const { cheatingSkills, queries, skills } = require('./catalog')
const { hearChat } = require('./client/connection/chat')
const { connect } = require('./client/connection/connect')
const { tunePhysics } = require('./client/tuning/physics')
const { SkillTask } = require('./core/skill-task')
const { Failure, Task } = require('./core/task')
const { spot } = require('./core/words')
const { Answers } = require('./hands/server-answers')
const { Windows } = require('./hands/windows')
const { avertEyes } = require('./motion/averting')
const { catchFalls } = require('./motion/soft-landing')
const { treadWater } = require('./motion/steering')
const { LONGEST_TIMER_MS, RunningTasks, outcomeOf } = require('./running-tasks')
const { Runs } = require('./sandbox/runs')
const { Awareness } = require('./senses/awareness')
const { putOnMap } = require('./senses/map/chart')
const { Senses } = require('./senses/senses')
const { vacate } = require('./skills/camp/shelter')
const { leaveCover } = require('./skills/fight/cover')
const { Belongings } = require('./world/belongings/belongings')
const { Claims } = require('./world/claims/claims')
const { keepingOf } = require('./world/items/keeping')
const { Locator } = require('./world/locator')
const { Marks } = require('./world/marks')
const { Memory } = require('./world/memory')
const { Portals } = require('./world/portals/portals')
const { Rules } = require('./world/rules')
const { isInWater } = require('./world/terrain/standing')
const { Terrain } = require('./world/terrain/terrain')
const { namePotions } = require('./world/items/potion-names')

namePotions()

const QUERY_TIMEOUT_MS = 60_000

/** @typedef {import('./index').Shared} Shared */

/** One bot, from its login to the end of that connection. */
class Body {
  spawned = false
  /** Whether the bot keeps itself afloat between acts too, until it leaves the water. */
  treading = false
  /** @type {{id: string, traits: Orders.Traits, task: Task, finished: Promise<void>} | null} */
  #act = null
  /** @type {WeakSet<Task>} */
  #cutOff = new WeakSet()
  #running = new RunningTasks()
  #runs = new Runs()
  /** @type {Rules | undefined} */
  #rules
  #outbox
  #link
  #senses

  /** @type {(login: Orders.Join, shared: Shared) => void} */
  static join(login, shared) {
    try {
      shared.bodies.set(login.bot, new Body(login, shared))
    } catch (error) {
      // Nothing but a version without data makes mineflayer throw before it connects.
      const detail = error instanceof Error ? error.message : String(error)
      shared.outbox.urgent({ kind: 'ended', bot: login.bot, cause: 'wrong_version', detail })
    }
  }

  /**
   * @param {Orders.Join} login
   * @param {Shared} shared
   */
  constructor(login, { bodies, outbox, board, record }) {
    this.name = login.bot
    this.policy = login.policy
    this.fuels = login.fuels
    this.smeltsInto = login.smelts_into
    this.server = `${login.host}:${login.port}`
    /** All that are in this process, by name. */
    this.bodies = bodies
    this.#outbox = outbox
    this.#link = connect(
      login,
      () => this.#onSpawned(),
      (ending) => this.#onEnded(ending),
      (account) => outbox.urgent({ kind: 'account', bot: this.name, account }),
      () => this.#onSwitching(),
    )
    this.bot = this.#link.bot
    this.locator = new Locator(this.bot, login.host)
    this.terrain = new Terrain(this.bot, login.materials)
    this.memory = new Memory(this)
    this.portals = new Portals(this)
    this.answers = new Answers(this.bot)
    this.windows = new Windows(this)
    this.claims = new Claims(this, board, (target) => outbox.urgent({ kind: 'claim', bot: this.name, target }))
    this.belongings = new Belongings(this, record, (ref, belonging) =>
      outbox.urgent({ kind: 'owned', bot: this.name, ref, belonging }),
    )
    keepingOf(this.bot).entries = login.kept ?? []
    this.marks = new Marks(this, login.marks, (marks) => outbox.urgent({ kind: 'marks', bot: this.name, marks }))
    this.awareness = new Awareness(this)
    this.#senses = new Senses(this)
    putOnMap(this)
    avertEyes(this.bot)
    hearChat(this.bot, (line) => outbox.urgent({ bot: this.name, ...line }))
    this.bot.once('login', () => tunePhysics(this.bot, this.terrain))
    catchFalls(new Task(this))
    this.bot.on('health', () => this.reportSenses(true))
    this.bot.on('death', () => {
      this.#act?.task.stop(new Failure('died', `${this.name} died at ${spot(this.bot.entity.position)}.`))
      this.reportSenses(true)
    })
    this.bot.on('physicsTick', () => {
      this.treading &&= isInWater(this.bot, this.terrain) || !this.bot.entity.onGround
      if (this.#act || this.treading) treadWater(this.bot, this.terrain)
    })
  }

  /** @returns {Rules} */
  get rules() {
    const { policy, dimension } = this.#rules?.madeFor ?? {}
    if (!this.#rules || policy !== this.policy || dimension !== this.locator.dimension) this.#rules = new Rules(this)
    return this.#rules
  }

  get busy() {
    return this.#act !== null && !this.#act.traits.is_pastime
  }

  /** Those of the skill that is running. */
  get traits() {
    return this.#act?.traits
  }

  /** @returns {Body[]} the other bots of this process in the same dimension */
  get siblings() {
    return [...this.bodies.values()].filter((other) => this.#isSibling(other))
  }

  get siblingsAwaitingDrops() {
    const found = []
    for (const other of this.bodies.values()) {
      if (other.traits?.awaits_drops && this.#isSibling(other)) found.push(other)
    }
    return found
  }

  /** @param {Body} other */
  #isSibling(other) {
    const { spawned, server, locator } = other
    return other !== this && spawned && server === this.server && locator.dimension === this.locator.dimension
  }

  leave() {
    this.#link.leave()
  }

  /** @param {string} line */
  say(line) {
    if (this.spawned) this.bot._client.chat(line)
  }

  /** @param {string} line a server command, which Python sends back when the chat queue allows */
  queueCommand(line) {
    this.#outbox.urgent({ kind: 'command', bot: this.name, line })
  }

  /** @param {Orders.Act} order */
  act({ id, skill, args, traits, permit, needed, timeout_ms, cheat }) {
    const previous = this.#act
    previous?.task.stop(new Failure('cancelled', 'Stopped for a newer order.', 'interrupted'))
    const task = new SkillTask(this)
    task.needed = needed
    task.permit = permit
    const work = async () => {
      await previous?.finished
      try {
        task.check()
        this.marks.beginAct(task, traits)
        if (!traits.fits_in_shelter) await vacate(task).then(() => leaveCover(task))
        return await (cheat ? cheatingSkills : skills)[skill](task, args)
      } finally {
        this.claims.endAct()
        this.marks.endAct()
        await this.windows.tidy()
      }
    }
    const finished = this.#running.perform(task, timeout_ms, work).then((outcome) => {
      if (this.#act?.task === task) this.#act = null
      this.awareness.refresh()
      if (!this.#cutOff.has(task)) this.#report(id, outcome)
    })
    this.#act = { id, traits, task, finished }
  }

  /** @param {string} id */
  cancel(id) {
    if (this.#act?.id === id) this.#act.task.stop(new Failure('cancelled', 'Stopped on request.', 'interrupted'))
  }

  /** @param {Orders.Ask} order */
  ask({ id, query, args }) {
    const task = new Task(this)
    const work = async () => {
      const answer = await queries[query](task, args)
      task.progress = () => answer
      return 'Answered.'
    }
    this.#running.perform(task, QUERY_TIMEOUT_MS, work).then((outcome) => this.#report(id, outcome))
  }

  /** @param {Orders.AdvanceCode} order */
  advanceCode(order) {
    const task = new Task(this)
    const work = () => this.#runs.advance(task, order)
    this.#running.perform(task, LONGEST_TIMER_MS, work).then((outcome) => this.#report(order.id, outcome))
  }

  /** @param {string} run */
  endCode(run) {
    this.#runs.end(run)
  }

  reportPressingSenses() {
    this.#tell(this.spawned && this.#senses.pressingChanges(), false)
  }

  reportSenses(urgent = false) {
    this.#tell(this.spawned && this.#senses.changes(), urgent)
  }

  /** @type {(changed: object | null | false, urgent: boolean) => void} */
  #tell(changed, urgent) {
    if (changed) this.#outbox[urgent ? 'urgent' : 'add']({ kind: 'senses', bot: this.name, changed })
  }

  /**
   * @param {string} id
   * @param {object} outcome
   */
  #report(id, outcome) {
    this.reportSenses()
    this.#outbox.urgent({ kind: 'result', bot: this.name, id, ...outcome })
  }

  #onSpawned() {
    this.spawned = true
    this.reportSenses()
    this.#outbox.urgent({ kind: 'spawned', bot: this.name })
  }

  /**
   * The act's account goes ahead of the news that the bot is gone, after which Python waits for none.
   * @param {string} why
   */
  #stopWork(why) {
    this.spawned = false
    const failure = new Failure('disconnected', why)
    this.#running.stopAll(failure)
    this.#runs.endAll()
    if (!this.#act || this.#cutOff.has(this.#act.task)) return
    this.#cutOff.add(this.#act.task)
    this.#report(this.#act.id, outcomeOf(this.#act.task, failure))
  }

  #onSwitching() {
    this.#stopWork(`${this.name} was moved to another server.`)
    this.#outbox.urgent({ kind: 'switching', bot: this.name })
  }

  /** @param {import('./client/connection/endings').Ending} ending */
  #onEnded(ending) {
    this.bodies.delete(this.name)
    this.windows.abandon()
    this.marks.close()
    this.#stopWork(`${this.name} is no longer in the game.`)
    this.#outbox.urgent({ kind: 'ended', bot: this.name, ...ending })
  }
}

exports.Body = Body
