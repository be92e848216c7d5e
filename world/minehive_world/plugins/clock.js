const { reportFault } = require('../errors')

const TICK_MS = 50
/** Like vanilla, gives up on time that is more than two seconds overdue. */
const MOST_TICKS_BEHIND = 40
const TICKS_TIMED = 100

/** @type {Plugin} */
module.exports = (world, server) => {
  let due = performance.now()

  // flying-squid's timer loses the time that a busy moment costs it, which would slow every dig. So catch up.
  server.on('tick', () => {
    const now = performance.now()
    for (due = Math.max(due, now - MOST_TICKS_BEHIND * TICK_MS); due <= now; due += TICK_MS) {
      const start = performance.now()
      world.age++
      for (const step of [...world.listeners('tick'), ...world.listeners('flush')]) {
        try {
          step()
        } catch (error) {
          reportFault('a tick', error)
        }
      }
      if (world.tickTimes.push(performance.now() - start) > TICKS_TIMED) world.tickTimes.shift()
    }
  })
}
