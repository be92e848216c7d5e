// With a timer each, bots wake the process hundreds of times a second, and the server as often. They share two beats
// instead. Two, because mineflayer counts its steps from the login: a beat must follow soon after a step falls due,
// or a little lateness would make two steps of it and none of the next.

const BEAT_MS = 25
/** A timer may fire a millisecond early. */
const MARGIN_MS = 2

/** @type {Set<() => void>[]} */
const beats = [new Set(), new Set()]
const TICK_MS = BEAT_MS * beats.length

/** @param {number} index */
function keepBeating(index) {
  const sinceBeat = (performance.now() + MARGIN_MS + TICK_MS - index * BEAT_MS) % TICK_MS
  const timer = setTimeout(
    () => {
      keepBeating(index)
      for (const step of beats[index]) process.nextTick(step)
    },
    Math.ceil(TICK_MS + MARGIN_MS - sinceBeat),
  )
  timer.unref()
}

for (const index of beats.keys()) keepBeating(index)

/**
 * mineflayer starts its physics timer at the first login, and has no option for it. This takes the timer's place.
 * @param {Bot} bot
 */
function stepOnSharedBeat(bot) {
  const { emit } = bot
  const { setInterval } = globalThis
  /** @type {(step: () => void, ms: number) => unknown} */
  function adopt(step, ms) {
    if (ms !== TICK_MS) return setInterval(step, ms)
    const beat = beats[Math.ceil((performance.now() + MARGIN_MS) / BEAT_MS) % beats.length].add(step)
    bot.once('end', () => void beat.delete(step))
  }
  bot.emit = (event, ...args) => {
    if (event !== 'login') return emit.call(bot, event, ...args)
    bot.emit = emit
    Object.assign(globalThis, { setInterval: adopt })
    try {
      return bot.emit(event, ...args)
    } finally {
      Object.assign(globalThis, { setInterval })
    }
  }
}

module.exports = { stepOnSharedBeat }
