// A plan as one lane per bot. Steps fill in as they are verified.

import { h } from '../core/dom.js'
import { duration, roundStep, spaced } from '../core/format.js'
import { schedule } from '../core/schedule.js'
import { named, toneOf } from './widgets.js'

const MOST_TICKS = 5
const LEGEND = {
  done: 'verified',
  running: 'under way',
  waiting: 'expected',
  interrupted: 'called off',
  failed: 'went wrong',
}

/** @type {(goal: Api.Goal, isOpen: boolean) => import('../core/dom.js').Child} */
export function timeline({ plan, seconds }, isOpen) {
  const slots = schedule(plan.steps, seconds)
  // A standing goal may be days old, and keeps only its latest steps.
  const first = slots.reduce((least, { start }) => Math.min(least, start), seconds)
  const span = slots.reduce((most, { end }) => Math.max(most, end - first), 1)
  const share = (/** @type {number} */ length) => `${((100 * length) / span).toFixed(2)}%`

  /** @param {import('../core/schedule.js').Slot} slot */
  function bar({ step, start, end }) {
    const title = `${step.text}: ${spaced(step.status)}. ${step.reason}`.trim()
    const style = { left: share(start - first), width: share(end - start) }
    return h('li', { key: step.id, title, style, 'data-tone': toneOf(step.status) }, h('span', spaced(step.text)))
  }

  const now = isOpen && seconds - first <= span && h('span.now', { style: { left: share(seconds - first) } })
  const lanes = [...Map.groupBy(slots, ({ step }) => step.bot)]
    .sort(([one], [other]) => one.localeCompare(other, 'en', { numeric: true }))
    .map(([bot, own]) =>
      h('div.lane', { key: bot }, named(bot), h('div', h('ol', { 'aria-label': bot }, own.map(bar)), now)),
    )
  const gap = tickGap(span)
  const ticks = Array.from({ length: Math.ceil((span * 0.9) / gap) }, (_, index) =>
    h('span', { style: { left: share(index * gap) } }, duration(index * gap)),
  )
  const legend = Object.entries(LEGEND).map(([status, words]) =>
    h('li', h('i', { 'data-tone': toneOf(status) }), words),
  )
  return h(
    'div.timeline',
    h('div.scroller', { tabindex: 0, role: 'group', 'aria-label': 'Timeline' }, lanes),
    h('div.lane.axis', { 'aria-hidden': true }, h('span'), h('div', ticks)),
    h('ul.legend', legend),
  )
}

/** @param {number} span */
function tickGap(span) {
  const least = Math.max(span / MOST_TICKS, 1)
  return [1, 2, 5, 10, 15, 30].find((gap) => gap >= least) ?? 60 * roundStep(Math.max(least / 60, 1))
}
