// What the bots ask of each other, trade, vote on and abbreviate.

import { h } from '../core/dom.js'
import { terms } from '../core/format.js'
import { watch } from '../core/live.js'
import { badge, card, empty, fold, heading, loaded, meter, named, table, time } from './widgets.js'

const MOST_SHOWN = 20

/** @typedef {import('../core/dom.js').Child} Child */

export function cooperationView() {
  const noRequest = empty('No requests yet', 'From level 2, tell a bot `!request("Bob", "give", "5 iron_ingot")`.')
  const noDeal = empty('No deals yet', 'From level 3, tell a bot `!offer("Bob", "3 bread", "1 iron_ingot")`.')
  const noVote = empty('No votes yet', 'Start with `COOP_LEVEL=5`, then tell a bot `!callVote("hive")`.')
  return [
    heading('Cooperation', 'What the bots ask of each other, trade, vote on and abbreviate.'),
    h(
      'div.pair',
      card('Requests', list(watch('GET /v1/requests', 2, { limit: MOST_SHOWN }), request, noRequest)),
      card('Deals', list(watch('GET /v1/deals', 2, { limit: MOST_SHOWN }), deal, noDeal)),
      card('Votes', list(watch('GET /v1/votes', 2), vote, noVote)),
      card('Codebook', loaded(watch('GET /v1/vocabulary', 3), codebook)),
    ),
  ]
}

/**
 * @template {{id: string}} T
 * @param {import('../core/live.js').Live<T[]>} watched
 * @param {(entry: T) => Child} show
 * @param {Child} nothing
 */
function list(watched, show, nothing) {
  return loaded(watched, (all) => {
    const entries = all.slice(0, MOST_SHOWN).map((entry) => h('li', { key: entry.id }, [show(entry)]))
    return entries.length > 0 ? h('ol.entries.scroller', { tabindex: 0 }, entries) : nothing
  })
}

/** @type {(dealing: Api.Request | Api.DealView, status: string) => Child} */
function parties({ sender, target, made_at }, status) {
  return h('div.title', named(sender), h('span.muted', 'to'), named(target), time(made_at), badge(status))
}

/**
 * The answer to a long request only says that it was taken on, so its job tells more.
 * @param {Api.Request} asked
 */
function request(asked) {
  const { status, reason } = asked.job ?? asked
  return [parties(asked, status), h('p', h('strong', asked.action), ' ', terms(asked.params)), h('p.muted', reason)]
}

/** @param {Api.DealView} offered */
function deal(offered) {
  const rounds = offered.rounds.map(({ by, give, want }) => h('p', `${by} offers ${give} for ${want}.`))
  const duties = offered.obligations.map(({ party, text, status, reason }) =>
    h('p.duty', { title: reason }, h('span', h('strong', party), `: ${text}`), badge(status)),
  )
  return [parties(offered, offered.status), rounds, duties, h('p.muted', offered.reason)]
}

/** @param {Api.Vote} called */
function vote({ id, topic, options, totals, winner, status, reason, caller }) {
  const sum = Object.values(totals).reduce((all, each) => all + each, 0)
  const results = options.map((option) => {
    const total = Object.hasOwn(totals, option) ? totals[option] : 0
    const bar = meter(option, total, sum, option === winner ? 'good' : 'plain')
    return [h('dt', option), h('dd', bar, total.toFixed(2))]
  })
  const title = h(
    'div.title',
    h('strong', `On the ${topic}`),
    h('span.muted', `called by ${caller.name}`),
    badge(status),
  )
  const details = fold(`vote ${id}`, 'Ballots', () => loaded(watch('GET /v1/votes/{id}', 2, { id }), ballots))
  return [title, h('dl.facts', results), h('p.muted', reason), details]
}

/** @param {Api.Vote} called */
function ballots(called) {
  const rows = called.ballots.map(({ voter, option, reason, weight }) => [
    named(voter),
    [option ?? 'abstains', h('p.muted', reason)],
    weight?.toFixed(2),
  ])
  return table(['Voter', 'Choice', '#Weight'], rows)
}

/** @param {Api.Vocabulary} vocabulary */
function codebook({ entries, recent }) {
  const codes = entries.map(({ code, template, version }) => [h('code', code), h('code', template), version])
  const traffic = recent
    .toReversed()
    .map(({ sender, sent_as, form }) => [named(sender), [h('code', sent_as), sent_as !== form && h('p.muted', form)]])
  const advice = 'From `COOP_LEVEL=4`, the phrases that the bots repeat get short codes.'
  return [
    codes.length > 0 ? table(['Code', 'Stands for', '#Version'], codes) : empty('No shorthand yet', advice),
    traffic.length > 0 && fold('traffic', 'Latest traffic', () => table(['From', 'Sent as'], traffic)),
  ]
}
