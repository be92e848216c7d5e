// Who trusts whom, and the events that each score is made of.

import { h } from '../core/dom.js'
import { items, plural } from '../core/format.js'
import { watch } from '../core/live.js'
import { scoreTone, trustGraph } from './trust-graph.js'
import { badge, card, empty, heading, loaded, meter, named, table, time } from './widgets.js'

/** Each costs a request, and more could not be read. */
const MOST_IN_GRAPH = 16

/** @param {string} name */
export function trustView(name) {
  const reputations = watch('GET /v1/reputation', 3)
  const byEvents = (reputations.data ?? []).toSorted((one, other) => other.events - one.events)
  const chosen = byEvents.find((each) => each.name.toLowerCase() === name.toLowerCase())
  const subject = name ? chosen : byEvents[0]
  const explanation = subject && explain(subject)

  const known = byEvents.filter((each) => each.events > 0 && each !== subject).slice(0, MOST_IN_GRAPH - 1)
  const explained = [explanation, ...known.map(explain)].flatMap((live) => live?.data ?? [])
  const graph = () =>
    byEvents.length > 0
      ? trustGraph(byEvents, explained, subject?.name ?? '', MOST_IN_GRAPH)
      : empty('Nobody to trust yet', 'Spawn two bots, and let one ask the other for something.')
  const nobody = empty(`There is no record of ${name}`, 'No bot has that name, and none has dealt with it lately.')
  // The list and the explanation arrive apart, so the score is always the list's.
  const answer = explanation
    ? loaded(explanation, (why) => reasons({ ...why, ...subject }))
    : reputations.data && name && nobody
  const why = answer && card('Why this score', answer)
  return [
    heading('Trust', 'It comes only from what was seen to happen: items that arrived, blocks that stand.'),
    h(
      'div.pair.trust',
      card('Who trusts whom', loaded(reputations, graph)),
      h('div.stack', why, byEvents.length > 0 && card('All scores', scores(byEvents, subject?.name))),
    ),
  ]
}

/** @param {Api.Reputation} subject */
function explain({ name, events, score }) {
  return watch('GET /v1/reputation/{name}', 60, { name }, `${events} ${score.toFixed(2)}`)
}

/** @type {(all: Api.Reputation[], chosen?: string) => import('../core/dom.js').Child} */
function scores(all, chosen) {
  const rows = all.map(({ name, score, events, shut_out }) => {
    const words = h('span.words', named(name))
    const link = { href: `#/trust/${encodeURIComponent(name)}`, 'aria-current': name === chosen }
    const figures = [h('span.muted', plural(events, 'event')), meter('Trust', score, 1, scoreTone(score))]
    return h('li', { key: name }, h('a.row', link, words, shut_out && badge('shut_out'), figures, score.toFixed(2)))
  })
  return h('ul.scores.scroller', rows)
}

/** @param {Api.Explanation} explanation */
function reasons({ name, score, weight, shut_out, by_observer, history }) {
  const headline = h(
    'div.verdict',
    h('strong', { 'data-tone': scoreTone(score) }, score.toFixed(2)),
    h(
      'div',
      h('h3', name),
      h('p.muted', `Its vote weighs ${weight.toFixed(2)}.`, shut_out && ' It is shut out of deals.'),
    ),
  )
  if (history.length === 0) {
    return [headline, empty('No record yet', 'Everyone starts at 0.50. Requests and deals move the score.')]
  }
  const views = Object.entries(by_observer).map(([observer, seen]) => [
    h('dt', `As ${observer} sees it`),
    h('dd', meter(`Trust of ${observer}`, seen, 1, scoreTone(seen)), seen.toFixed(2)),
  ])
  const events = history.map(({ at, kind, observer, items: goods, source, counts }) => [
    badge(kind),
    [deed(kind, observer, goods), h('p.muted', time(at), ' · ', sourceLink(source))],
    counts === null ? '–' : `${counts < 0 ? '−' : '+'}${Math.abs(counts).toFixed(2)}`,
  ])
  return [headline, tally(history), h('dl.facts', views), table(['Its word', 'What happened', '#Counts'], events)]
}

/** @type {(kind: Api.Evidence['kind'], observer: string, goods: Record<string, number>) => string} */
function deed(kind, observer, goods) {
  const isKept = kind === 'kept' || kind === 'fulfilled'
  if (Object.keys(goods).length === 0) return `${isKept ? 'Did' : 'Did not do'} what it promised ${observer}`
  return isKept
    ? `Delivered to ${observer}: ${items(goods)}`
    : `Did not deliver all it owed ${observer}: ${items(goods)}`
}

/** @param {string} source such as `deal 34cd` */
function sourceLink(source) {
  return h('a', { href: `#/cooperation/${source.replace(' ', '_')}` }, source)
}

/** @param {Api.Evidence[]} history */
function tally(history) {
  if (history.some(({ counts }) => counts === null)) return h('p', 'Your own policy turns these events into the score.')
  const sum = (/** @type {number} */ sign) =>
    history.reduce((all, { counts }) => all + Math.max(sign * (counts ?? 0), 0), 0).toFixed(2)
  const formula = h('code.formula', 'score = (2 + good) / (4 + good + bad)')
  return h('p', `The events below add up to ${sum(1)} good and ${sum(-1)} bad. They fade with time. `, formula)
}
