// What people do to the swarm, and how they learn what came of it.

import { ask, sentenceOf } from './api.js'
import { h, patch } from './dom.js'
import { redraw } from './frames.js'
import { refresh } from './live.js'

const NOTICE_MS = 5000
const MOST_NOTICES = 3
/** A browser opens six connections to a server. Endless commands must not take the one that stops them. */
const MOST_AWAITED = 2

/** @typedef {{id: number, text: string, isBad: boolean}} Notice */

/** @type {Notice[]} */
export let notices = []
let lastNotice = 0
/** @type {Set<AbortController>} */
const awaited = new Set()

/**
 * Bad news stays until it is dismissed.
 * @param {string} text
 */
export function notify(text, isBad = false) {
  const notice = { id: ++lastNotice, text, isBad }
  notices = [...notices.filter((each) => each.text !== text), notice].slice(-MOST_NOTICES)
  if (!isBad) setTimeout(() => dismiss(notice), NOTICE_MS)
  redraw()
}

/** @param {Notice} notice */
export function dismiss(notice) {
  notices = notices.filter((each) => each !== notice)
  redraw()
}

/**
 * @template {import('./api.js').Route} R
 * @param {R} route
 * @param {import('./api.js').Options<R>} [options]
 * @returns {Promise<Api.Routes[R]['answer'] | undefined>} undefined after a failure, which the user has been told of
 */
export async function order(route, options) {
  try {
    return await ask(route, options)
  } catch (error) {
    notify(sentenceOf(error), true)
  } finally {
    refresh()
  }
}

/**
 * Sends a bot a `!command` or a message, and waits for its end. The bot goes on if the page stops waiting.
 * @param {string} bot
 * @param {string} text
 * @returns {Promise<{status: string, text: string}>}
 */
export async function tell(bot, text) {
  const waiting = new AbortController()
  if (awaited.size >= MOST_AWAITED) [...awaited][0].abort()
  awaited.add(waiting)
  const route = text.startsWith('!') ? 'POST /v1/agents/{name}/commands' : 'POST /v1/agents/{name}/messages'
  try {
    return await ask(route, { params: { name: bot }, body: { text }, signal: waiting.signal })
  } catch (error) {
    if (waiting.signal.aborted) return { status: 'sent', text: 'Its outcome will show under Activity.' }
    return { status: 'failed', text: sentenceOf(error) }
  } finally {
    awaited.delete(waiting)
    refresh()
  }
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb on the button that agrees
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  const dialog = document.body.appendChild(document.createElement('dialog'))
  dialog.setAttribute('aria-label', question)
  patch(dialog, [
    h('h2', question),
    h('p.muted', consequence),
    h(
      'div.buttons',
      h('button', { onclick: () => dialog.close() }, 'Go back'),
      h('button.danger.solid', { onclick: () => dialog.close('yes'), autofocus: true }, verb),
    ),
  ])
  dialog.showModal()
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove()
      resolve(dialog.returnValue === 'yes')
    }
  })
}
