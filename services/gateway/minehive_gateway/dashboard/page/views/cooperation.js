// What the bots ask of each other, trade, vote on and abbreviate.

import { h } from '../core/dom.js'
import { plural, spaced, sum, terms } from '../core/format.js'
import { watch } from '../core/live.js'
import { pages } from './paging.js'
import { badge, card, empty, fold, heading, loaded, meter, named, table, time } from './widgets.js'

const PAGE = 20

/** @typedef {import('../core/dom.js').Child} Child */

/** @param {string} chosen such as `deal_34cd`, which is shown first */
export function cooperationView(chosen) {
  const noRequest = empty('No requests yet', 'From level 2, tell a bot `!request("Bob", "give", "5 iron_ingot")`.')
  const noDeal = empty('No deals yet', 'From level 3, tell a bot `!offer("Bob", "3 bread", "1 iron_ingot")`.')
  const noVote = empty('No votes yet', 'Start with `COOP_LEVEL=5`, then tell a bot `!callVote("hive")`.')
  const [kind, id] = chosen.split('_')
  return [
    heading('Cooperation', 'What the bots ask of each other, trade, vote on and abbreviate.'),
    id && kind === 'request' && card(`Request ${id}`, loaded(watch('GET /v1/requests/{id}', 2, { id }), request)),
    id && kind === 'deal' && card(`Deal ${id}`, loaded(watch('GET /v1/deals/{id}', 2, { id }), deal)),
    h(
      'div.pair',
      listCard('Requests', (params) => watch('GET /v1/requests', 2, params), request, noRequest),
      listCard('Deals', (params) => watch('GET /v1/deals', 2, params), deal, noDeal),
      listCard('Votes', (params) => watch('GET /v1/votes', 2, params), vote, noVote),
      card('Codebook', loaded(watch('GET /v1/vocabulary', 3), codebook)),
    ),
  ]
}

/**
 * @template {{id: string}} T
 * @param {string} title
 * @param {(params: {limit: number, before?: string}) => import('../core/live.js').Live<T[]>} watchPage
 * @param {(entry: T) => Child} show
 * @param {Child} nothing
 */
function listCard(title, watchPage, show, nothing) {
  const { params, buttons } = pages(title, PAGE)
  const watched = watchPage(params)
  const list = loaded(watched, (all) => {
    const entries = all.slice(0, PAGE).map((entry) => h('li', { key: entry.id }, [show(entry)]))
    return entries.length > 0 ? h('ol.entries.scroller', { key: params.before, tabindex: 0 }, entries) : nothing
  })
  return card(title, list, buttons(watched.data?.map(({ id }) => id)))
}

/** @type {(dealing: Api.Request | Api.DealView, verb: string, status: string) => Child} */
function parties({ id, sender, target, made_at }, verb, status) {
  const stamp = h('span.stamp', time(made_at), ` · ${id}`)
  return h('div.title', named(sender), h('span.muted', verb), named(target), stamp, badge(status))
}

/**
 * The answer to a long request only says that it was taken on, so its job tells more.
 * @param {Api.Request} asked
 */
function request(asked) {
  const { status, reason } = asked.job ?? asked
  const task = h('p', `${asked.target} is to `, h('strong', spaced(asked.action)), ' ', terms(asked.params))
  return [parties(asked, 'asked', status), task, h('p.muted', reason)]
}

/** @param {Api.DealView} offered */
function deal(offered) {
  const rounds = offered.rounds.map(({ by, give, want }) => h('p', `${by} offers ${give} for ${want}.`))
  const duties = offered.obligations.map(({ party, text, status, reason }) =>
    h('p.duty', { title: reason }, h('span', h('strong', party), `: ${text}`), badge(status)),
  )
  return [parties(offered, 'with', offered.status), rounds, duties, h('p.muted', offered.reason)]
}

/**
 * Ballots get their weights when it closes, so until then they are only counted.
 * @param {Api.Vote} called
 */
function vote({ id, topic, options, totals, winner, status, reason, caller, deadline, electorate }) {
  const watchWhole = () => watch('GET /v1/votes/{id}', 2, { id })
  const cast = status === 'open' ? (watchWhole().data?.ballots ?? []) : undefined
  const results = options.map((option) => {
    const weight = Object.hasOwn(totals, option) ? totals[option] : 0
    const share = cast ? cast.filter((ballot) => ballot.option === option).length : weight
    const whole = cast ? Math.max(cast.length, electorate.length) : sum(totals)
    const bar = meter(option, share, whole, option === winner ? 'good' : 'plain')
    return [h('dt', option), h('dd', bar, cast ? plural(share, 'ballot') : weight.toFixed(2))]
  })
  const title = h(
    'div.title',
    h('strong', `On the ${topic}`),
    h('span.muted', `called by ${caller.name}`),
    h('span.stamp', cast ? 'closes at ' : 'deadline ', time(deadline), ` · ${id}`),
    badge(status),
  )
  const isCounted = cast || Object.keys(totals).length > 0
  const details = fold(`vote ${id}`, 'Ballots', () => loaded(watchWhole(), ballots))
  return [title, isCounted ? h('dl.facts', results) : h('p', options.join(' or ')), h('p.muted', reason), details]
}

/** @param {Api.Vote} called */
function ballots(called) {
  const entries = called.ballots.map(({ voter, option, reason, weight }) => {
    const weighs = weight !== null && h('span.stamp', `weight ${weight.toFixed(2)}`)
    return h('li', h('div.title', named(voter), option ?? 'abstains', weighs), h('p.muted', reason))
  })
  return entries.length > 0 ? h('ul.entries', entries) : h('p.muted', 'Nobody has cast one.')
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
