// How late the bots' ticks come: the gap between two physics steps of one bot, less 50 ms.
// SIGUSR2 appends the figures since the last signal to the file LATENESS_LOG.

const { appendFileSync } = require('node:fs')
const { createHistogram } = require('node:perf_hooks')

const TICK_MS = 50
const gaps = createHistogram()
let logins = 0

/** @param {import('mineflayer').Bot} bot */
function timeTicks(bot) {
  let last = 0
  logins++
  bot.on('physicsTick', () => {
    const now = performance.now()
    if (last) gaps.record(Math.ceil(now - last) || 1)
    last = now
  })
}

process.on('SIGUSR2', () => {
  const figures = { p99: gaps.percentile(99) - TICK_MS, ticks: gaps.count, logins }
  appendFileSync(String(process.env.LATENESS_LOG), `${JSON.stringify(figures)}\n`)
  gaps.reset()
  logins = 0
})

module.exports = { timeTicks }
