// Preloaded into the runtime's Node, to time its bots' ticks as stock.js does.

const { Body } = require('../../services/bot-runtime/minehive_runtime/body/body')
const { timeTicks } = require('./lateness')

const { join } = Body
Body.join = (login, bodies, ...rest) => {
  join(login, bodies, ...rest)
  const body = bodies.get(login.bot)
  if (body) timeTicks(body.bot)
}
