// Views name the routes that they show. Only those are fetched, and only while the tab can be seen.

import { addressOf } from './addresses.js'
import { send, sentenceOf, session } from './api.js'
import { redraw } from './frames.js'

const RETRY_MS = 3000
const PATIENCE_MS = 20_000
/** A route rests this many times as long as it took, so a busy gateway is asked less often. */
const REST_FACTOR = 3

/**
 * @template T
 * @typedef {{data?: T, error?: string}} Live neither is set until the first answer; old data outlasts an error,
 * unless the thing itself is gone
 */
/**
 * @typedef {{route: import('./api.js').Route, params?: object, everyMs: number, dueAt: number, mark?: unknown}} Watch
 * @typedef {Watch & Live<any> & {text?: string, isLoading?: boolean}} Source
 */

/** @type {Map<string, Source>} */
let sources = new Map()
/** @type {Map<string, Source>} */
let earlier = new Map()

/**
 * @template {import('./api.js').Route} R
 * @param {R} route
 * @param {number} seconds between looks
 * @param {Api.Routes[R]['params']} [params]
 * @param {unknown} [mark] when it changes, the route is fetched at once
 * @returns {Live<Api.Routes[R]['answer']>}
 */
export function watch(route, seconds, params, mark) {
  const path = addressOf(route, params)
  /** @type {Source} */
  const source = sources.get(path) ?? earlier.get(path) ?? { route, params, everyMs: 0, dueAt: 0, mark }
  if (source.mark !== mark) source.dueAt = 0
  sources.set(path, Object.assign(source, { everyMs: seconds * 1000, mark }))
  return source
}

/**
 * Forgets the routes that `describe` does not watch.
 * @template T
 * @param {() => T} describe
 */
export function watching(describe) {
  earlier = sources
  sources = new Map()
  const described = describe()
  earlier.clear()
  loadDue()
  return described
}

/** After an order, whose effect should show at once. */
export function refresh() {
  for (const source of sources.values()) source.dueAt = 0
  loadDue()
}

export function loadDue() {
  if (document.hidden || !session.token) return
  for (const source of sources.values()) if (!source.isLoading && source.dueAt <= performance.now()) load(source)
}

/** @param {Source} source */
async function load(source) {
  const [began, { route, params, text, error }] = [performance.now(), source]
  Object.assign(source, { isLoading: true, dueAt: Infinity })
  try {
    const answer = await (await send(route, { params, signal: AbortSignal.timeout(PATIENCE_MS) })).text()
    if (answer !== text) Object.assign(source, { data: JSON.parse(answer), text: answer })
    source.error = undefined
  } catch (failure) {
    source.error = sentenceOf(failure)
    if (failure instanceof Error && failure.cause === 404) Object.assign(source, { data: undefined, text: undefined })
  }
  const now = performance.now()
  const rest = source.error ? RETRY_MS : Math.max(source.everyMs, (now - began) * REST_FACTOR)
  Object.assign(source, { isLoading: false, dueAt: Math.min(source.dueAt, now + rest) })
  if (source.text !== text || source.error !== error) redraw()
}
