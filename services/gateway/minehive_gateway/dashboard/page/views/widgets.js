// The pieces that every view is made of.

import { sentenceOf } from '../core/api.js'
import { colourOf } from '../core/colours.js'
import { h } from '../core/dom.js'
import { clock, number, spaced } from '../core/format.js'
import { redraw } from '../core/frames.js'

/** @typedef {import('../core/dom.js').Child} Child */

const TONES = {
  good: ['done', 'online', 'kept', 'fulfilled'],
  bad: ['failed', 'betrayed', 'timed_out', 'shut_out'],
  warn: ['refused', 'interrupted', 'draining', 'modifies'],
  busy: ['running', 'joining', 'open', 'negotiating', 'struck', 'pending', 'due', 'preparing', 'active'],
}

/** @param {string} [status] */
export function toneOf(status = '') {
  return Object.entries(TONES).find(([, statuses]) => statuses.includes(status))?.[0] ?? 'plain'
}

/** @param {string} status */
export function badge(status) {
  return h('span.badge', { 'data-tone': toneOf(status) }, spaced(status))
}

/**
 * @param {string} title
 * @param {Child} body
 * @param {Child} [aside] beside the title
 */
export function card(title, body, aside) {
  return h('section.card', { key: title, 'aria-label': title }, h('header', h('h2', title), aside), body)
}

/** @type {(title: Child, lead: Child, aside?: Child) => Child} */
export function heading(title, lead, aside) {
  return h('div.heading', h('div', h('h1', title), h('p.muted', lead)), aside)
}

/**
 * Text between backticks is set as code.
 * @param {string} text
 */
export function withCode(text) {
  return text.split('`').map((part, index) => (index % 2 ? h('code', part) : part))
}

/** @type {(what: string, advice: string) => Child} */
export function empty(what, advice) {
  return h('div.empty', h('strong', what), h('p', withCode(advice)))
}

/**
 * @template T
 * @param {import('../core/live.js').Live<T>} live
 * @param {(data: T) => Child} show
 * @returns {Child}
 */
export function loaded({ data, error }, show) {
  const complaint = error && h('p.complaint', withCode(error))
  return [complaint, data === undefined ? !error && h('p.empty', 'Loading…') : show(data)]
}

/** @param {string} name */
export function mark(name) {
  return h('span.mark', { style: { '--colour': colourOf(name) } })
}

/** @param {string} name */
export function named(name) {
  return h('span.named', mark(name), name)
}

/** @param {string} moment */
export function time(moment) {
  return h('time', { datetime: moment }, clock(moment))
}

/** @type {(label: string, value: number, most: number, tone: string) => Child} */
export function meter(label, value, most, tone) {
  const share = most > 0 ? Math.max(0, Math.min(value / most, 1)) : Number(value > 0)
  const range = { 'aria-valuenow': value, 'aria-valuemin': 0, 'aria-valuemax': most }
  const style = { '--share': `${(share * 100).toFixed(1)}%` }
  return h('span.meter', { role: 'meter', 'aria-label': label, title: label, 'data-tone': tone, style, ...range })
}

/** @type {(label: Child, isOn: boolean, turn: (on: boolean) => unknown) => Child} */
export function toggle(label, isOn, turn) {
  return h('button.toggle', { role: 'switch', 'aria-checked': isOn, onclick: () => turn(!isOn) }, label, h('i'))
}

/**
 * @param {string[]} headings one that starts with # is a column of numbers
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  const kind = (/** @type {number} */ column) => (headings[column].startsWith('#') ? '.figure' : '')
  const head = headings.map((text, column) => h(`th${kind(column)}`, { scope: 'col' }, text.replace('#', '')))
  const body = rows.map((cells) => h('tr', ...cells.map((cell, column) => h(`td${kind(column)}`, [cell]))))
  return h('div.scroller', { tabindex: 0 }, h('table', h('thead', h('tr', head)), h('tbody', body)))
}

/** @param {Record<string, number>} counts */
export function chips(counts) {
  const stacks = Object.entries(counts).map(([item, count]) => h('li', h('strong', number(count)), ` ${spaced(item)}`))
  return h('ul.chips', stacks)
}

/** @type {Set<string>} */
const sending = new Set()
/** By label, why what was typed did not work. It goes with the next key, or with the view.
 * @type {Map<string, string>} */
const complaints = new Map()
addEventListener('hashchange', () => complaints.clear())

/**
 * One field and its button. The field is emptied, unless `submit` fails; then the reason shows beneath it.
 * @param {{label: string, verb: string, isMain?: boolean, field: import('../core/dom.js').Props}} looks
 * @param {(text: string) => unknown} submit
 */
export function oneLineForm({ label, verb, isMain, field }, submit) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function onsubmit(event) {
    event.preventDefault()
    const input = /** @type {HTMLInputElement} */ (event.currentTarget.elements[0])
    const typed = input.value
    if (sending.has(label) || !typed.trim()) return
    sending.add(label)
    complaints.delete(label)
    redraw()
    try {
      await submit(typed.trim())
      if (input.value === typed) input.value = ''
    } catch (error) {
      complaints.set(label, sentenceOf(error))
    }
    sending.delete(label)
    redraw()
  }
  const oninput = () => void (complaints.delete(label) && redraw())
  const plain = { autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false', required: true, maxlength: 4000 }
  const complaint = complaints.get(label)
  return h(
    'form.line',
    { key: label, onsubmit },
    h('input', { 'aria-label': label, ...plain, ...field, oninput }),
    h(isMain ? 'button.main' : 'button', { 'aria-disabled': sending.has(label) }, verb),
    complaint && h('p.complaint', { role: 'alert' }, withCode(complaint)),
  )
}

/** @type {Map<string, string>} */
const searches = new Map()

/**
 * @param {string} label
 * @returns {{field: Child, matches: (...texts: (string | null)[]) => boolean}}
 */
export function search(label) {
  const value = searches.get(label) ?? ''
  /** @param {{currentTarget: HTMLInputElement}} event */
  function oninput({ currentTarget }) {
    searches.set(label, currentTarget.value)
    redraw()
  }
  return {
    field: h('input.search', { type: 'search', 'aria-label': label, placeholder: label, value, oninput }),
    matches: (...texts) => texts.some((text) => text?.toLowerCase().includes(value.trim().toLowerCase())),
  }
}

/** @type {Set<string>} */
const unfolded = new Set()

/** @param {string} id */
export const isUnfolded = (id) => unfolded.has(id)

/**
 * Its content is made, and so its routes are fetched, only while it is open.
 * @param {string} id
 * @param {Child} summary
 * @param {() => Child} content
 */
export function fold(id, summary, content) {
  /** @param {{currentTarget: HTMLDetailsElement}} event */
  function ontoggle({ currentTarget }) {
    unfolded[currentTarget.open ? 'add' : 'delete'](id)
    redraw()
  }
  const open = unfolded.has(id)
  return h('details', { key: id, open, ontoggle }, h('summary', summary), open && content())
}
