// Preloaded into the runtime's Node, to time its bots' ticks as stock.js does.

const { Body } = require('../../services/bot-runtime/minehive_runtime/body/body')
const { timeTicks } = require('./lateness')

const { join } = Body
Body.join = (login, shared) => {
  join(login, shared)
  const body = shared.bodies.get(login.bot)
  if (body) timeTicks(body.bot)
}
