// Names on a ring. An arrow runs from whoever has dealt with someone to that someone.

import { h } from '../core/dom.js'

const [NODE, MARGIN, LEAST_RING, RING_PER_NAME] = [21, 50, 105, 11]
const BEND = 16
const HEAD = 8
const LEGEND = { good: 'trusted', plain: 'undecided', bad: 'distrusted' }

/** @typedef {{x: number, y: number}} Point */

/** @param {number} score */
export function scoreTone(score) {
  const shown = Number(score.toFixed(2))
  return shown >= 0.55 ? 'good' : shown <= 0.45 ? 'bad' : 'plain'
}

/**
 * @param {Api.Reputation[]} all those with the most events first
 * @param {Api.Explanation[]} explained the chosen one first
 * @param {string} chosen
 * @param {number} most
 */
export function trustGraph(all, explained, chosen, most) {
  const scores = new Map([...explained, ...all].map(({ name, score }) => [name, score]))
  const involved = explained.flatMap(({ name, by_observer }) => [name, ...Object.keys(by_observer)])
  const names = [...new Set([...involved, ...scores.keys()])].slice(0, most).sort()
  const ring = Math.max(LEAST_RING, RING_PER_NAME * names.length)
  const places = new Map(names.map((name, index) => [name, onRing(index, names.length, ring)]))

  const arrows = explained.flatMap(({ name, by_observer }) =>
    Object.entries(by_observer).map(([observer, score]) => {
      const [from, to] = [places.get(observer), places.get(name)]
      const looks = { key: `${observer} ${name}`, 'data-tone': scoreTone(score), 'data-faint': name !== chosen }
      const title = h('title', `${observer} trusts ${name}: ${score.toFixed(2)}`)
      return from && to && from !== to && h('g.arrow', looks, title, arrow(from, to))
    }),
  )
  const nodes = [...places].map(([name, { x, y }]) => {
    const score = scores.get(name) ?? 0.5
    const link = { key: name, href: `#/trust/${encodeURIComponent(name)}`, 'aria-current': name === chosen }
    return h(
      'a.node',
      { ...link, 'aria-label': `${name}, trust ${score.toFixed(2)}`, 'data-tone': scoreTone(score) },
      h('circle', { cx: x, cy: y, r: NODE }),
      h('text.score', { x, y: y + 4.5 }, score.toFixed(2)),
      h('text.name', { x, y: y + (y < -1 ? -NODE - 8 : NODE + 17) }, name),
    )
  })
  const legend = Object.entries(LEGEND).map(([tone, words]) => h('li', h('i', { 'data-tone': tone }), words))
  const [across, down] = [ring + MARGIN + NODE, ring + MARGIN]
  const viewBox = `${-across} ${-down} ${2 * across} ${2 * down}`
  const cut = all.length > most && ` The graph shows ${most} of ${all.length} names.`
  return [
    h('svg.graph', { viewBox, role: 'group', 'aria-label': 'Trust graph' }, arrows, nodes),
    h('ul.legend', legend),
    h('p.muted', "An arrow is one bot's view of another. Choose a name to see why it has its score.", cut),
  ]
}

/** @type {(index: number, count: number, ring: number) => Point} */
function onRing(index, count, ring) {
  const [angle, radius] = [(2 * Math.PI * index) / count - (count === 2 ? Math.PI / 2 : 0), count > 1 ? ring : 0]
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) }
}

/**
 * It bends to its right, so that the arrow back has room.
 * @type {(from: Point, to: Point) => import('../core/dom.js').Child}
 */
function arrow(from, to) {
  const middle = offset({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, to, 0, BEND)
  const [start, tip] = [offset(from, middle, NODE + 2), offset(to, middle, NODE + 3)]
  const [neck, left, right] = [0, -HEAD / 2, HEAD / 2].map((aside) => offset(tip, middle, HEAD, aside))
  const at = (/** @type {Point} */ { x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`
  return [
    h('path', { d: `M${at(start)}Q${at(middle)} ${at(neck)}` }),
    h('polygon', { points: [tip, left, right].map(at).join(' ') }),
  ]
}

/** @type {(from: Point, toward: Point, ahead: number, aside?: number) => Point} */
function offset(from, toward, ahead, aside = 0) {
  const angle = Math.atan2(toward.y - from.y, toward.x - from.x)
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  return { x: from.x + ahead * cos - aside * sin, y: from.y + ahead * sin + aside * cos }
}
