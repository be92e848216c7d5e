// The latest events. EventSource cannot send the token in a header, so the stream is read by hand.

import { send, session } from './api.js'
import { describeEvent } from './event-words.js'
import { takeLateAnswer } from './exchanges.js'
import { redraw } from './frames.js'
import { notify } from './orders.js'

const KEPT_EVENTS = 300
const RETRY_MS = 2000
/** A busy swarm has hundreds of events a second. */
const GATHER_MS = 400

/** @typedef {{id: string, at: string} & import('./event-words.js').Words} Entry */

/** Newest first.
 * @type {Entry[]} */
export let latestEvents = []
/** @type {AbortController | null} */
let connection = null
let isGathering = false
const openedAt = Date.now()

/** Opens or closes the stream, so that a hidden or signed-out tab holds none. */
export function tendFeed() {
  if (document.hidden || !session.token) connection?.abort()
  else if (!connection) follow()
}

async function follow() {
  connection = new AbortController()
  try {
    const { body } = await send('GET /v1/events', { params: { recent: KEPT_EVENTS }, signal: connection.signal })
    const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader()
    let unfinished = ''
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const lines = (unfinished + read.value).split('\n')
      unfinished = lines.pop() ?? ''
      for (const line of lines) if (line.startsWith('data:')) add(JSON.parse(line.slice('data:'.length)))
    }
  } catch {
    // The other routes tell what is wrong.
  }
  setTimeout(() => {
    connection = null
    tendFeed()
  }, RETRY_MS)
}

/** @param {Api.Event} event */
function add(event) {
  takeLateAnswer(event)
  const words = describeEvent(event)
  if (!words || latestEvents.some(({ id }) => id === event.id)) return
  latestEvents = [{ id: event.id, at: event.at, ...words }, ...latestEvents.slice(0, KEPT_EVENTS - 1)]
  if (event.type === 'goal.ended' && Date.parse(event.at) > openedAt) announceEnd(words)
  if (isGathering) return
  isGathering = true
  setTimeout(() => {
    isGathering = false
    redraw()
  }, GATHER_MS)
}

/**
 * An interruption is somebody's own doing, and needs no notice.
 * @param {import('./event-words.js').Words} ending
 */
function announceEnd({ text, status }) {
  if (status !== 'interrupted') notify(text, status !== 'done')
}
