const { reportFault } = require('../errors')

const TICK_MS = 50
/** Like vanilla, gives up on time that is more than two seconds overdue. */
const MOST_TICKS_BEHIND = 40
const NOON = 6000n

/** @type {import('../host').Plugin} */
module.exports = (world, server) => {
  let due = performance.now()

  // flying-squid's timer loses the time that a busy moment costs it, which would slow every dig. So catch up.
  server.on('tick', () => {
    const now = performance.now()
    for (due = Math.max(due, now - MOST_TICKS_BEHIND * TICK_MS); due <= now; due += TICK_MS) {
      world.age++
      for (const step of [...world.listeners('tick'), ...world.listeners('flush')]) {
        try {
          step()
        } catch (error) {
          reportFault('a tick', error)
        }
      }
    }
  })

  const time = () => ({ age: BigInt(world.age), time: NOON, tickDayTime: false })
  world.on('join', (player) => player.send('update_time', time()))
  world.on('tick', () => {
    if (world.age % 20 === 0) world.broadcast('update_time', time())
  })
}
