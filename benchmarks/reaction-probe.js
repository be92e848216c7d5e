// Preloaded into the runtime's Node by reaction.py. For each hit on a walking bot it notes when the packet was read,
// and when a control first changed after Python's answer had arrived.

const { appendFileSync } = require('node:fs')
const { Body } = require('../services/bot-runtime/minehive_runtime/body/body')

const now = () => Number(process.hrtime.bigint()) / 1e9
/** @type {WeakMap<Body, {skill?: string, hit: {packet: number, answered: boolean} | null}>} */
const watched = new WeakMap()

/** @param {Body} body */
function watch(body) {
  const { bot, name } = body
  /** @type {{skill?: string, hit: {packet: number, answered: boolean} | null}} */
  const state = { hit: null }
  /** @param {object} record */
  const note = (record) => appendFileSync(String(process.env.REACTION_LOG), `${JSON.stringify({ name, ...record })}\n`)
  bot._client.prependListener('damage_event', ({ entityId }) => {
    if (entityId !== bot.entity.id) return
    if (state.hit) note({ packet: state.hit.packet, control: null })
    const isWalking = state.skill === 'go' && bot.getControlState('forward')
    state.hit = isWalking ? { packet: now(), answered: false } : null
  })
  const { setControlState } = bot
  bot.setControlState = (control, on) => {
    const changes = bot.getControlState(control) !== on
    setControlState(control, on)
    if (!changes || !state.hit?.answered) return
    note({ packet: state.hit.packet, control: now() })
    state.hit = null
  }
  watched.set(body, state)
  return state
}

const { act } = Body.prototype
Body.prototype.act = function (order) {
  const state = watched.get(this) ?? watch(this)
  state.skill = order.skill
  if (state.hit && order.skill === 'defend') state.hit.answered = true
  act.call(this, order)
}
