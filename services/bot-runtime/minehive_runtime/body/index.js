// The Node side of the bridge: batches of orders come in, batches of frames go out.

const { Console } = require('node:console')
const { Body } = require('./body')
const { fitHeapTo } = require('./client/tuning/heap')
const { Outbox } = require('./outbox')
const { BelongingsRecord } = require('./world/belongings/record')
const { Board } = require('./world/claims/board')
const { knowSwarm } = require('./world/players')

const TICK_MS = 50
const TICKS_PER_FULL_READING = 4

/** @param {unknown} error */
const logFault = (error) => console.error(error)

function guardProcess() {
  if (process.listeners('uncaughtException').includes(logFault)) return
  globalThis.console = new Console(process.stderr)
  process.on('uncaughtException', logFault)
  process.on('unhandledRejection', logFault)
}

/** @typedef {{bodies: Map<string, Body>, outbox: Outbox, board: Board, record: BelongingsRecord}} Shared by all bodies */

/** @type {(order: Orders.Order, shared: Shared) => void} */
function obey(order, shared) {
  const { bodies, outbox, board, record } = shared
  if (order.op === 'claims') return board.update(order)
  if (order.op === 'swarm') return knowSwarm(order.names)
  if (order.op === 'claims_off') return board.switchOff()
  if (order.op === 'belongings') return record.update(order)
  const body = bodies.get(order.bot)
  switch (order.op) {
    case 'join':
      body?.leave()
      fitHeapTo(bodies.size + 1)
      return Body.join(order, shared)
    case 'leave':
      return body?.leave()
    case 'policy':
      if (body) body.policy = order.policy
      return
    case 'chat':
      return body?.say(order.line)
    case 'cancel':
      return body?.cancel(order.id)
    case 'end_code':
      return body?.endCode(order.run)
    case 'code':
    case 'act':
    case 'ask': {
      if (body?.spawned && order.op === 'code') return body.advanceCode(order)
      if (body?.spawned && order.op !== 'code') return order.op === 'act' ? body.act(order) : body.ask(order)
      const outcome = { status: 'failed', text: `${order.bot} is not in the game.`, data: { code: 'disconnected' } }
      return outbox.urgent({ kind: 'result', bot: order.bot, id: order.id, ...outcome })
    }
    default:
      throw new Error(`Unknown order: ${JSON.stringify(order)}`)
  }
}

/**
 * @param {(json: string) => unknown} onBatch takes a JSON array of frames, on each tick that has any, at once
 *   for urgent ones, and after each full reading as a sign of life
 * @returns {(json: string) => void} takes a JSON array of orders; returns at once and never throws
 */
function start(onBatch) {
  guardProcess()
  const outbox = new Outbox(onBatch)
  /** @type {Map<string, Body>} */
  const bodies = new Map()
  const shared = { bodies, outbox, board: new Board(), record: new BelongingsRecord() }
  let ticks = 0
  setInterval(() => {
    const isFull = ++ticks % TICKS_PER_FULL_READING === 0
    for (const body of bodies.values()) guarded(() => (isFull ? body.reportSenses() : body.reportPressingSenses()))
    if (isFull || outbox.hasFrames) outbox.flush()
  }, TICK_MS).unref()
  return (json) =>
    guarded(() => {
      for (const order of JSON.parse(json)) guarded(() => obey(order, shared))
    })
}

/** @param {() => unknown} work */
function guarded(work) {
  try {
    work()
  } catch (error) {
    logFault(error)
  }
}

module.exports = { start }
