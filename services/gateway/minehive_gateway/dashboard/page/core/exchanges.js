// What this browser has told each bot, and the answers. They outlast a reload, and end with the session.

import { redraw } from './frames.js'
import { keep, recall } from './kept.js'
import { tell } from './orders.js'

const MOST_KEPT = 200
const MOST_CHARACTERS = 4000
/** Whom the swarm takes every caller of the API for. */
const OPERATOR = 'the operator'
/** Even an endless command has been answered by then. */
const LONGEST_WAIT_MS = 16 * 60_000
const MISSED = { status: 'sent', text: 'Its answer came while this page was away.' }

/** @typedef {{id: string, bot: string, at: string, said: string, status: string, text: string}} Exchange */

/** @returns {Exchange[]} oldest first */
export function exchanges() {
  try {
    const isMissed = (/** @type {Exchange} */ { status, at }) =>
      status === 'running' && Date.now() - Date.parse(at) > LONGEST_WAIT_MS
    return JSON.parse(recall('exchanges')).map((/** @type {Exchange} */ each) =>
      isMissed(each) ? { ...each, ...MISSED } : each,
    )
  } catch {
    return []
  }
}

/** @type {(bot: string, said: string) => Promise<void>} */
export async function say(bot, said) {
  const id = String(Math.random())
  store([...exchanges(), { id, bot, at: new Date().toISOString(), said, status: 'running', text: '' }])
  const answer = await tell(bot, said)
  if (answer) settle(id, answer)
}

/**
 * An answer that the page did not wait for, or missed over a reload, comes as an event.
 * @param {Api.Event} event
 */
export function takeLateAnswer({ type, at, data }) {
  if (type !== 'agent.answered' && type !== 'agent.acted') return
  /** @param {string} said */
  const answers = (said) =>
    type === 'agent.answered'
      ? new TextEncoder().encode(said).length === data.message_bytes
      : data.caller === OPERATOR && /^!(\w+)/.exec(said)?.[1] === data.command
  const isIt = (/** @type {Exchange} */ each) =>
    each.status === 'running' && each.bot === data.agent && answers(each.said)
  const waiting = exchanges().find(isIt)
  if (waiting && Date.parse(at) >= Date.parse(waiting.at)) {
    settle(waiting.id, { status: String(data.status), text: String(data.text) })
  }
}

/** @type {(id: string, answer: {status: string, text: string}) => void} */
function settle(id, { status, text }) {
  store(exchanges().map((each) => (each.id === id ? { ...each, status, text: text.slice(0, MOST_CHARACTERS) } : each)))
}

/** @param {Exchange[]} all */
function store(all) {
  keep('exchanges', JSON.stringify(all.slice(-MOST_KEPT)))
  redraw()
}
