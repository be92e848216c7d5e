// A bot's point of view. A picture costs its runtime about a second, so it is drawn on request.

import { send, sentenceOf } from '../core/api.js'
import { h } from '../core/dom.js'
import { redraw } from '../core/frames.js'
import { card, empty, time, toggle } from './widgets.js'

const LIVE_REST_MS = 3000
/** After this long away from a bot's page, its picture is drawn anew. */
const STALE_MS = 30_000

let sight = blank('')

/** @param {string} name */
function blank(name) {
  return { name, url: '', at: '', error: '', isLive: false, isDue: true, isDrawing: false, timer: 0 }
}

/** @type {(name: string, isOnline: boolean) => import('../core/dom.js').Child} */
export function sightCard(name, isOnline) {
  const isBack = !document.querySelector('.sight') && Date.now() - Date.parse(sight.at) > STALE_MS
  if (sight.name !== name || isBack) {
    URL.revokeObjectURL(sight.url)
    sight = blank(name)
  }
  if (isOnline && sight.isDue && !sight.isDrawing) draw(sight)
  const picture = sight.url && !sight.error && h('img', { src: sight.url, alt: `What ${name} sees` })
  const absent = isOnline ? 'Drawing…' : 'It is not in the game'
  const controls = h(
    'div.buttons',
    toggle('Live', sight.isLive, (isLive) => want({ isLive, isDue: isLive })),
    h('button.small', { onclick: () => want({ isDue: true }), 'aria-disabled': sight.isDrawing }, 'Refresh'),
  )
  const content = picture ? [picture, time(sight.at)] : empty(sight.error ? 'No picture' : absent, sight.error)
  return card('Point of view', h('div.sight', content), controls)
}

/** @param {Partial<typeof sight>} wishes */
function want(wishes) {
  Object.assign(sight, wishes)
  redraw()
}

/** @param {typeof sight} wanted */
async function draw(wanted) {
  Object.assign(wanted, { isDrawing: true, isDue: false })
  clearTimeout(wanted.timer)
  try {
    const picture = await (await send('GET /v1/agents/{name}/view', { params: { name: wanted.name } })).blob()
    if (wanted !== sight) return
    URL.revokeObjectURL(wanted.url)
    Object.assign(wanted, { url: URL.createObjectURL(picture), at: new Date().toISOString(), error: '' })
  } catch (error) {
    wanted.error = sentenceOf(error)
  }
  wanted.isDrawing = false
  wanted.timer = setTimeout(() => wanted === sight && sight.isLive && want({ isDue: true }), LIVE_REST_MS)
  redraw()
}
