// What people do to the swarm, and how they learn what came of it.

import { ask, sentenceOf } from './api.js'
import { h, patch } from './dom.js'
import { redraw } from './frames.js'
import { refresh } from './live.js'

const NOTICE_MS = 5000
const BAD_NOTICE_MS = 15_000
const MOST_NOTICES = 2
/** A browser opens six connections to a server. Endless commands must not take the one that stops them. */
const MOST_AWAITED = 2

/** @typedef {{id: number, text: string, isBad: boolean}} Notice */

/** @type {Notice[]} */
export let notices = []
let lastNotice = 0
/** @type {Set<AbortController>} */
const awaited = new Set()
addEventListener('beforeunload', () => {
  for (const waiting of awaited) waiting.abort()
})

/**
 * Bad news stays longer.
 * @param {string} text
 */
export function notify(text, isBad = false) {
  const notice = { id: ++lastNotice, text, isBad }
  notices = [...notices.filter((each) => each.text !== text), notice].slice(-MOST_NOTICES)
  setTimeout(() => dismiss(notice), isBad ? BAD_NOTICE_MS : NOTICE_MS)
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
 * @returns {Promise<{status: string, text: string} | undefined>} undefined if it stopped waiting
 */
export async function tell(bot, text) {
  const waiting = new AbortController()
  if (awaited.size >= MOST_AWAITED) [...awaited][0].abort()
  awaited.add(waiting)
  const route = text.startsWith('!') ? 'POST /v1/agents/{name}/commands' : 'POST /v1/agents/{name}/messages'
  try {
    return await ask(route, { params: { name: bot }, body: { text }, signal: waiting.signal })
  } catch (error) {
    if (waiting.signal.aborted) return undefined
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
export async function confirmed(question, consequence, verb) {
  const buttons = [
    h('button', { value: 'no' }, 'Go back'),
    h('button.danger.solid', { value: 'yes', autofocus: true }, verb),
  ]
  return (await showDialog(question, consequence, buttons)) === 'yes'
}

/** @type {(title: string, text: string) => void} */
export function inform(title, text) {
  showDialog(title, text, h('button', 'Close'))
}

/**
 * Gives the value of the button that closed it.
 * @type {(title: string, text: string, buttons: import('./dom.js').Child) => Promise<string>}
 */
function showDialog(title, text, buttons) {
  const dialog = document.body.appendChild(document.createElement('dialog'))
  dialog.setAttribute('aria-label', title)
  const onclick = (/** @type {Event} */ { target }) => target instanceof HTMLButtonElement && dialog.close(target.value)
  patch(dialog, [h('h2', title), h('p.muted', text), h('div.buttons', { onclick }, buttons)])
  dialog.showModal()
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove()
      resolve(dialog.returnValue)
    }
  })
}
