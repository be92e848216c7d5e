// Time that passes only when the process has nothing else to do. A world and its bots in one process then play as on
// a machine that is never busy, and as fast as this one allows. It must be loaded before anything that keeps a timer.

const promises = require('node:timers/promises')

/** Passes of the event loop in which a packet gets through a loopback socket, and its answer back. */
const SETTLING_PASSES = 4

const began = Date.now()
/** @type {Set<Timer>} */
const timers = new Set()
let now = performance.now()

class Timer {
  /**
   * @param {() => void} ring
   * @param {number} ms
   * @param {boolean} repeats
   */
  constructor(ring, ms, repeats) {
    this.ring = ring
    this.ms = Math.max(1, ms || 0)
    this.repeats = repeats
    // mineflayer loads its plugins after a delay of 0, and must have them before a whole login has passed.
    this.due = ms ? now + this.ms : now - 1
    timers.add(this)
  }

  refresh() {
    this.due = now + this.ms
    timers.add(this)
    return this
  }

  ref() {
    return this
  }

  unref() {
    return this
  }
}

/** @type {(repeats: boolean) => (ring: (...args: unknown[]) => void, ms: number, ...args: unknown[]) => Timer} */
const setter =
  (repeats) =>
  (ring, ms, ...args) =>
    new Timer(() => ring(...args), ms, repeats)
/** @param {Timer} timer */
const clear = (timer) => timers.delete(timer)

Object.assign(globalThis, {
  setTimeout: setter(false),
  setInterval: setter(true),
  clearTimeout: clear,
  clearInterval: clear,
})
Object.assign(promises, {
  /** @type {(ms: number, value: unknown) => Promise<unknown>} */
  setTimeout: (ms, value) => new Promise((resolve) => new Timer(() => resolve(value), ms, false)),
})
performance.now = () => now
Date.now = () => Math.floor(began + now)

/** Lets time pass until the process exits. */
async function runClock() {
  for (;;) {
    for (let pass = 0; pass < SETTLING_PASSES; pass++) await promises.setImmediate()
    if (timers.size === 0) continue
    const next = [...timers].reduce((a, b) => (b.due < a.due ? b : a))
    now = Math.max(now, next.due)
    if (next.repeats) next.refresh()
    else timers.delete(next)
    next.ring()
  }
}

module.exports = { runClock }
