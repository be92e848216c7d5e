// How far a goal has come, in its own items or blocks.

import { h } from '../core/dom.js'
import { isOpen, number, plural, roughly, spaced, sum } from '../core/format.js'
import { meter, table, toneOf } from './widgets.js'

const MOST_KINDS = 200

/** @param {Api.GoalSummary} goal */
export function progressWords({ progress: { done, total, unit } }) {
  return `${number(done)} of ${plural(total, unit.slice(0, -1))}`
}

/** @param {Api.Goal} goal */
export function progressBar(goal) {
  const { done, total, seconds_left } = goal.progress
  if (total === 0) return null
  const [carried, unknown] = [isOpen(goal) ? sum(goal.carried) : 0, sum(goal.unknown)]
  const search = goal.plan.steps.find(({ kind, status }) => kind === 'explore' && status === 'running')
  const notes = [
    carried > 0 && `${number(carried)} of the rest in the bots' pockets`,
    unknown > 0 && `${number(unknown)} may have arrived`,
    search && `searching${spaced(/ for .*/.exec(search.text)?.[0] ?? '')}`,
    seconds_left !== null && `${roughly(seconds_left)} left`,
  ]
  return h(
    'div.progress',
    meter('Progress', done, total, toneOf(goal.status)),
    h('p', h('strong', progressWords(goal)), ...notes.map((note) => note && ` · ${note}`)),
  )
}

/** @param {Api.Goal} goal */
export function tally(goal) {
  const kinds = Object.entries(goal.items)
  const rows = kinds.slice(0, MOST_KINDS).map(([item, wanted]) => {
    const got = goal.status === 'done' ? wanted : (goal.achieved[item] ?? 0)
    const label = item === 'air' ? 'blocks to dig out' : spaced(item)
    const bar = meter(label, got, wanted, got >= wanted ? 'good' : toneOf(goal.status))
    const carried = isOpen(goal) && goal.carried[item] && h('p.muted', `${number(goal.carried[item])} carried`)
    return [label, bar, [`${number(got)} of ${number(wanted)}`, carried]]
  })
  const cut = kinds.length > MOST_KINDS && h('p.muted', `The first ${MOST_KINDS} of ${kinds.length} kinds.`)
  return [cut, table(['Item', '', goal.progress.unit === 'blocks' ? '#Done' : '#In place'], rows)]
}
