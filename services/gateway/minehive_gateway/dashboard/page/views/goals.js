// The swarm's goals, each with its progress and its plan.

import { ask } from '../core/api.js'
import { h } from '../core/dom.js'
import { duration, goalTitle, isOpen, items, place, plural, shortId, understood } from '../core/format.js'
import { refresh, watch } from '../core/live.js'
import { notify, order } from '../core/orders.js'
import { pages } from './paging.js'
import { progressBar, progressWords, tally } from './progress.js'
import { timeline } from './timeline.js'
import { badge, card, empty, heading, loaded, named, oneLineForm, table, time, withCode } from './widgets.js'

const PAGE = 20
const MOST_OPEN_LISTED = 100
const MOST_STEPS = 300

const NO_GOAL = () => empty('No goal yet', 'Give the swarm one above, such as `3 stone pickaxes`. That needs no model.')

const PLANNING = () => empty('Planning', 'The bots are looking around, and the planner is sharing out the work.')

/**
 * Fails with the reason if the goal is not taken on.
 * @param {Api.Routes['POST /v1/goals']['body']} body
 */
export async function setGoal(body) {
  const goal = await ask('POST /v1/goals', { body }).finally(refresh)
  if (goal.status === 'refused') throw new Error(goal.reason)
  if (goal.status === 'queued') notify(`“${goalTitle(goal)}” is in the queue. ${goal.reason}`)
  if (goal.status === 'running') notify(`Goal set: ${understood(goal)}.`)
  if (location.hash.startsWith('#/goals')) location.hash = `#/goals/${goal.id}`
}

export function goalForm() {
  const field = { placeholder: 'A goal, such as 16 torches' }
  return oneLineForm({ label: 'Goal', verb: 'Set goal', isMain: true, field }, (text) => setGoal({ text }))
}

/** The first that is open, or else the last that ended. */
export function latestGoalCard() {
  const goals = watch('GET /v1/goals', 1)
  const [first, ...rest] = goals.data ?? []
  const body = loaded(goals, () => (first ? loaded(watchGoal(first), plan) : NO_GOAL()))
  const others = rest.filter(isOpen).length
  return card('Progress', body, [
    others > 0 && h('a', { href: '#/goals' }, `${others} more open`),
    first && h('a', { href: `#/goals/${first.id}` }, 'Details'),
  ])
}

/** @param {string} id */
export function goalsView(id) {
  const paging = pages('goals', PAGE)
  const goals = watch('GET /v1/goals', 1, paging.params)
  const [open, ended] = [true, false].map((wanted) => (goals.data ?? []).filter((each) => isOpen(each) === wanted))
  const chosen = id ? (goals.data?.find((goal) => goal.id === id) ?? { id }) : goals.data?.[0]
  const goal = chosen && watchGoal(chosen)
  /** @param {Api.GoalSummary} each */
  function row(each) {
    const facts = [each.accepted_at && time(each.accepted_at), ` · ${shortId(each.id)} · ${progressWords(each)}`]
    const words = h('span.words', h('strong', goalTitle(each)), h('span.muted', facts))
    const link = { href: `#/goals/${each.id}`, 'aria-current': each.id === chosen?.id }
    return h('li', { key: each.id }, h('a.row', link, words, badge(each.status)))
  }
  const list = () => h('ul.scroller', [...open.slice(0, MOST_OPEN_LISTED), ...ended.slice(0, PAGE)].map(row))
  const goalCard = card('Progress', goal ? loaded(goal, plan) : loaded(goals, NO_GOAL))
  const steps = goal?.data?.plan.steps ?? []
  const counts = goal?.data && Object.keys(goal.data.items).length > 0 && card('Against the goal', tally(goal.data))
  return [
    heading('Goals', "Only what the server's state shows counts as done.", goalForm()),
    chosen
      ? h(
          'div.split',
          h('div.stack', goalCard, counts, steps.length > 0 && card('Steps', stepTable(steps))),
          h('div.stack', card('Open and past', loaded(goals, list), paging.buttons(ended.map((each) => each.id)))),
        )
      : goalCard,
  ]
}

/**
 * One that is not on the list's page may be open or not.
 * @param {{id: string, status?: Api.Goal['status']}} goal
 */
function watchGoal({ id, status }) {
  return watch('GET /v1/goals/{id}', !status ? 3 : isOpen({ status }) ? 1 : 60, { id }, status)
}

/** @param {Api.GoalSummary} goal */
function account({ taken, thrown_away, left, departures }) {
  /** @param {Api.Lot} lot */
  const where = (lot) => (lot.position ? `the ${lot.place} at ${place(lot.position)}` : `other ${lot.place}s`)
  return [
    ...departures,
    ...taken.map((lot) => `${lot.bot} took ${items(lot.items)} from ${where(lot)}.`),
    ...(Object.keys(thrown_away).length > 0 ? [`Thrown away to make room: ${items(thrown_away)}.`] : []),
    ...left.map((lot) => `${lot.bot} left ${items(lot.items)} in ${where(lot)}.`),
  ]
}

/** @param {Api.Goal} goal */
function plan(goal) {
  const facts = [
    goal.text && understood(goal),
    plural(goal.agents.length, 'bot'),
    `${isOpen(goal) ? 'open for' : 'took'} ${duration(goal.seconds)}`,
    goal.model_calls > 0 && plural(goal.model_calls, 'model call'),
    shortId(goal.id),
  ]
  const onclick = () => order('DELETE /v1/goals/{id}', { params: { id: goal.id } })
  const cancel = h('button.small', { onclick }, 'Cancel goal')
  return [
    h('div.goal', h('h3', goalTitle(goal)), badge(goal.status), isOpen(goal) && cancel),
    h('p.muted', facts.filter(Boolean).join(' · ')),
    progressBar(goal),
    h('p', withCode(goal.reason)),
    ...account(goal).map((line) => h('p.muted', line)),
    goal.plan.steps.length > 0 ? timeline(goal, isOpen(goal)) : goal.status === 'running' && PLANNING(),
  ]
}

/** @param {Api.StepView[]} steps */
function stepTable(steps) {
  const rows = steps.slice(-MOST_STEPS).map(({ bot, text, status, reason, started_seconds, ended_seconds }) => {
    const took = started_seconds !== null && ended_seconds !== null && duration(ended_seconds - started_seconds)
    return [named(bot), [text, status !== 'done' && h('p.muted', reason)], badge(status), took]
  })
  const cut = steps.length > MOST_STEPS && h('p.muted', `The last ${MOST_STEPS} of ${steps.length}.`)
  return [cut, table(['Bot', 'Step', 'Status', '#Took'], rows)]
}
