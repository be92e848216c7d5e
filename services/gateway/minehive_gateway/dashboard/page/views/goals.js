// The swarm's goals, each with its plan.

import { h } from '../core/dom.js'
import { duration, goalTitle, isOpen, items, place, plural } from '../core/format.js'
import { watch } from '../core/live.js'
import { notify, order } from '../core/orders.js'
import { timeline } from './timeline.js'
import { badge, card, empty, heading, loaded, named, oneLineForm, table } from './widgets.js'

const MOST_LISTED = 100
const MOST_STEPS = 300

const NO_GOAL = () => empty('No goal yet', 'Give the swarm one above, such as `3 stone pickaxes`. That needs no model.')

const PLANNING = () => empty('Planning', 'The bots are looking around, and the planner is sharing out the work.')

const watchGoals = () => watch('GET /v1/goals', 1)

export function goalForm() {
  const field = { placeholder: 'A goal, such as 3 stone pickaxes' }
  return oneLineForm({ label: 'Goal', verb: 'Set goal', isMain: true, field }, async (text) => {
    const goal = await order('POST /v1/goals', { body: { text } })
    if (goal?.status === 'refused') notify(goal.reason, true)
    else if (goal && location.hash.startsWith('#/goals/')) location.hash = `#/goals/${goal.id}`
    return goal && goal.status !== 'refused'
  })
}

/** The first that is open, or else the last that ended. */
export function latestGoalCard() {
  const goals = watchGoals()
  const [first] = goals.data ?? []
  const body = loaded(goals, () => (first ? loaded(watchGoal(first), plan) : NO_GOAL()))
  return card('Plan', body, first && h('a', { href: `#/goals/${first.id}` }, 'All steps'))
}

/** @param {string} id */
export function goalsView(id) {
  const goals = watchGoals()
  const chosen = id
    ? (goals.data?.find((goal) => goal.id === id) ?? { id, status: /** @type {const} */ ('done') })
    : goals.data?.[0]
  const goal = chosen && watchGoal(chosen)
  /** @param {Api.GoalSummary} each */
  function row(each) {
    const facts = `${duration(each.seconds)} · ${plural(each.agents.length, 'bot')}`
    const words = h('span.words', h('strong', goalTitle(each)), h('span.muted', facts))
    const link = { href: `#/goals/${each.id}`, 'aria-current': each.id === chosen?.id }
    return h('li', { key: each.id }, h('a.row', link, words, badge(each.status)))
  }
  const list = (/** @type {Api.GoalSummary[]} */ all) => h('ul.scroller', all.slice(0, MOST_LISTED).map(row))
  const planCard = card('Plan', goal ? loaded(goal, plan) : loaded(goals, NO_GOAL))
  const steps = goal?.data?.plan.steps ?? []
  return [
    heading('Goals', "A step counts as done only when the server's state shows it.", goalForm()),
    chosen
      ? h(
          'div.split',
          h('div.stack', planCard, steps.length > 0 && card('Steps', stepTable(steps))),
          h('div.stack', card('Open and recent', loaded(goals, list))),
        )
      : planCard,
  ]
}

/** @param {Pick<Api.Goal, 'id' | 'status'>} goal */
function watchGoal({ id, status }) {
  return watch('GET /v1/goals/{id}', isOpen({ status }) ? 1 : 60, { id }, status)
}

/** @param {Api.GoalSummary} goal */
function account({ taken, thrown_away, left }) {
  /** @param {Api.Lot} lot */
  const where = (lot) => (lot.position ? `the ${lot.place} at ${place(lot.position)}` : `other ${lot.place}s`)
  return [
    ...taken.map((lot) => `${lot.bot} took ${items(lot.items)} from ${where(lot)}.`),
    ...(Object.keys(thrown_away).length > 0 ? [`Thrown away to make room: ${items(thrown_away)}.`] : []),
    ...left.map((lot) => `${lot.bot} left ${items(lot.items)} in ${where(lot)}.`),
  ]
}

/** @param {Api.Goal} goal */
function plan(goal) {
  const { steps, revision } = goal.plan
  const done = steps.filter(({ status }) => status === 'done').length
  const fellShort = goal.status !== 'done' && !isOpen(goal)
  const facts = [
    steps.length > 0 && (fellShort ? 'not met' : `${done} of ${plural(steps.length, 'step')} verified`),
    duration(goal.seconds),
    revision > 1 && `plan ${revision}`,
    plural(goal.model_calls, 'model call'),
  ]
  const falls = fellShort && Object.keys(goal.missing).length > 0
  const onclick = () => order('DELETE /v1/goals/{id}', { params: { id: goal.id } })
  const cancel = h('button.small', { onclick }, 'Cancel goal')
  return [
    h('div.goal', h('h3', goalTitle(goal)), badge(goal.status), isOpen(goal) && cancel),
    h('p.muted', facts.filter(Boolean).join(' · ')),
    (goal.reason || falls) && h('p', goal.reason, falls && ` Missing: ${items(goal.missing)}.`),
    ...account(goal).map((line) => h('p.muted', line)),
    steps.length > 0 ? timeline(goal, isOpen(goal)) : goal.status === 'running' && PLANNING(),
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
