// Requests to the gateway. The session's token travels in a header, and never in an address.

import { addressOf } from './addresses.js'
import { redraw } from './frames.js'
import { keep, recall } from './kept.js'

const UNREACHABLE = 'The gateway does not answer.'

const RETRY_MS = 2000

export const session = { token: recall('session'), complaint: '', isReachable: true }

/** @typedef {keyof Api.Routes} Route such as `GET /v1/agents/{name}` */
/**
 * @template {Route} R
 * @typedef {{params?: Api.Routes[R]['params'], body?: Api.Routes[R]['body'], signal?: AbortSignal}} Options
 */

/**
 * @template {Route} R
 * @param {R} route
 * @param {Options<R>} options
 * @returns {Promise<Response>} a successful one; all else is an Error with a sentence for people
 */
export async function send(route, { params, body, signal } = {}) {
  const [method] = route.split(' ')
  const { token } = session
  // Orders go before the looks that wait for a connection.
  const priority = method === 'GET' ? 'low' : 'high'
  const response = await reach(addressOf(route, params), {
    method,
    signal,
    priority,
    headers: bearer(token),
    body: body && JSON.stringify(body),
  })
  if (response.status === 401 && token === session.token) forget('This session has ended.')
  if (!response.ok) throw new Error(await complaintOf(response), { cause: response.status })
  return response
}

/** @type {<R extends Route>(route: R, options?: Options<R>) => Promise<Api.Routes[R]['answer']>} */
export async function ask(route, options) {
  const response = await send(route, options)
  return response.status === 204 ? null : response.json()
}

/** @param {string} code from the link that `minehive up` prints */
export function signInWithCode(code) {
  return signIn(() => sessionFor(code))
}

/** @param {string} token the API's own, which buys a session and is not kept */
export function signInWithToken(token) {
  return signIn(async () => {
    const response = await reach(addressOf('POST /v1/sign-ins'), { method: 'POST', headers: bearer(token) })
    if (response.status === 401) throw new Error("That is not this swarm's token.")
    if (!response.ok) throw new Error(await complaintOf(response))
    return sessionFor((await response.json()).code)
  })
}

export function signOut() {
  end(session.token)
  keep('exchanges', '')
  forget('')
}

/** All tabs share one session. */
export function followOtherTabs() {
  keep('token', '') // where an earlier release kept the API token
  tellOfEnded()
  addEventListener('storage', () => {
    session.token = recall('session')
    redraw()
  })
}

/** @param {string} code */
async function sessionFor(code) {
  const response = await reach('dashboard/sign-in', { method: 'POST', headers: { 'Sign-In-Code': code } })
  if (!response.ok) throw new Error(await complaintOf(response))
  return (await response.json()).token
}

/** @param {string} complaint */
function forget(complaint) {
  if (recall('session') === session.token) keep('session', '')
  Object.assign(session, { token: recall('session'), complaint })
  redraw()
}

/** @param {string} token */
function end(token) {
  if (!token) return
  keep('ended', `${recall('ended')} ${token}`.trim())
  tellOfEnded()
}

/** A gateway that is away is told later, since the session would otherwise outlive its sign-out. */
async function tellOfEnded() {
  const [token] = recall('ended').split(' ')
  if (!token) return
  const request = { method: 'POST', headers: bearer(token), keepalive: true }
  const response = await reach('v1/sign-outs', request).catch(() => null)
  const isTold = response?.ok || response?.status === 401
  if (isTold) keep('ended', recall('ended').replace(token, '').trim())
  setTimeout(tellOfEnded, isTold ? 0 : RETRY_MS)
}

/** @param {() => Promise<string>} obtainToken */
async function signIn(obtainToken) {
  try {
    const token = await obtainToken()
    const former = recall('session')
    Object.assign(session, { token, complaint: '' })
    keep('session', token)
    end(former)
  } catch (error) {
    session.complaint = session.token ? '' : sentenceOf(error)
  }
  redraw()
}

/** @param {unknown} error */
export function sentenceOf(error) {
  return error instanceof Error ? error.message : String(error)
}

/**
 * A header holds bytes, and the gateway reads them as UTF-8.
 * @param {string} token
 */
function bearer(token) {
  return { Authorization: `Bearer ${String.fromCharCode(...new TextEncoder().encode(token))}` }
}

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function reach(path, request) {
  try {
    const response = await fetch(path, { ...request, cache: 'no-store' })
    setReachable(true)
    return response
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') throw error
    setReachable(false)
    throw new Error(UNREACHABLE)
  }
}

/** @param {boolean} isReachable */
function setReachable(isReachable) {
  if (session.isReachable !== isReachable) redraw()
  session.isReachable = isReachable
}

/** @param {Response} response */
async function complaintOf(response) {
  const problem = await response.json().catch(() => null)
  return problem?.detail ?? `${UNREACHABLE} (HTTP ${response.status})`
}
