// Python's end of the bridge, for tests: orders go in, and frames are kept for looking at.

const { execFileSync } = require('node:child_process')
const { setTimeout: delay } = require('node:timers/promises')
const { start } = require('../../services/bot-runtime/minehive_runtime/body')

const VERSION = '1.21.4'
const PATIENCE_MS = 90_000
/** For each skill and query, the `defaults` and `traits` that Python adds to an order. */
const DECLARED = JSON.parse(execFileSync(process.env.MINEHIVE_PYTHON || 'python', [`${__dirname}/declared.py`]))

/** Resolves to the first truthy value of `probe`. */
async function eventually(probe, what = String(probe)) {
  const deadline = Date.now() + PATIENCE_MS
  for (;;) {
    const value = await probe()
    if (value) return value
    if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}`)
    await delay(20)
  }
}

class Bridge {
  frames = []
  senses = {}
  batches = 0
  #results = new Map()
  #lastId = 0

  constructor() {
    this.sendText = start((json) => {
      this.batches++
      for (const frame of JSON.parse(json)) {
        this.frames.push(frame)
        if (frame.kind === 'senses') this.senses[frame.bot] = { ...this.senses[frame.bot], ...frame.changed }
        if (frame.kind === 'result') this.#results.get(frame.id)?.(frame)
      }
    })
  }

  send(...orders) {
    this.sendText(JSON.stringify(orders))
  }

  framesOf(bot, kind) {
    return this.frames.filter((frame) => frame.bot === bot && frame.kind === kind)
  }

  /** Resolves to the frame that tells how the login went. */
  join(bot, { host, port }, extra = {}) {
    const since = this.frames.length
    this.send({ op: 'join', bot, host, port, version: VERSION, materials: {}, fuels: {}, smelts_into: {}, ...extra })
    const isAnswer = (frame) => frame.bot === bot && ['spawned', 'ended'].includes(frame.kind)
    return eventually(() => this.frames.slice(since).find(isAnswer), `${bot} to join`)
  }

  leave(...bots) {
    this.send(...bots.map((bot) => ({ op: 'leave', bot })))
  }

  /** The promise of the result carries the act's `id`, for cancelling. */
  act(bot, skill, { permit = null, needed = null, ...given } = {}, timeoutMs = PATIENCE_MS) {
    const { defaults, traits } = DECLARED[skill]
    const args = { ...defaults, ...given }
    return this.#request({ op: 'act', bot, skill, args, traits, permit, needed, timeout_ms: timeoutMs })
  }

  ask(bot, query, args) {
    return this.#request({ op: 'ask', bot, query, args: { ...DECLARED[query].defaults, ...args } })
  }

  #request(order) {
    const id = `r${++this.#lastId}`
    const result = new Promise((resolve) => this.#results.set(id, resolve))
    this.send({ ...order, id })
    return Object.assign(result, { id })
  }
}

module.exports = { Bridge, DECLARED, VERSION, eventually }
