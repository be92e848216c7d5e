// What surrounds every view: the sections, the swarm's two master controls, and notices.

import { session, signOut } from '../core/api.js'
import { h } from '../core/dom.js'
import { isOpen } from '../core/format.js'
import { keep, recall } from '../core/kept.js'
import { watch } from '../core/live.js'
import { confirmed, dismiss, inform, notices, notify, order } from '../core/orders.js'
import { icon, iconButton } from './icons.js'
import { toggle, withCode } from './widgets.js'

/** @typedef {{id: import('./icons.js').IconName, title: string, view: (name: string) => import('../core/dom.js').Child}} Section */

const HIVE =
  "While it is on, the bots work only on the swarm's goals, and their own goals and talk wait. While it is off, " +
  'each acts by itself. You need not touch it to set a goal: it is on for as long as a goal is open. ' +
  'Switching it off ends the open goals.'

const LOST =
  'The gateway does not answer, so this page is out of date. Start `minehive up`; the page reconnects by itself.'

/**
 * @param {Section[]} sections
 * @param {Section} current
 * @param {string} name of what the section has open
 */
export function frame(sections, current, name) {
  const links = sections.map(({ id, title }) =>
    h('a', { href: `#/${id}`, 'aria-current': id === current.id ? 'page' : null }, icon(id), h('span', title)),
  )
  const controls = h(
    'div.controls',
    toggle('Hive', watch('GET /v1/hive', 2).data?.enabled ?? false, switchHive),
    iconButton('help', 'What the hive switch does', () => inform('The hive switch', HIVE)),
    h('button.danger', { onclick: stopEverything }, icon('stop'), h('span', 'Stop', h('span.wide', ' everything'))),
    iconButton('theme', 'Switch between light and dark', switchTheme),
    iconButton('leave', 'Sign out', () => signOut()),
  )
  return [
    h('button.skip', { onclick: () => document.querySelector('main')?.focus() }, 'Skip to the content'),
    h('header.top', brand(), h('nav', { 'aria-label': 'Sections' }, links), controls),
    !session.isReachable && h('p.banner', { role: 'alert' }, withCode(LOST)),
    h('main', { key: `${current.id}/${name}`, tabindex: -1, 'data-stale': !session.isReachable }, current.view(name)),
    h('div.notices', { role: 'status' }, notices.map(notice)),
  ]
}

export function brand() {
  return h('span.brand', h('img', { src: 'dashboard/icon.svg', alt: '' }), h('span', 'minehive'))
}

/** @param {import('../core/orders.js').Notice} shown */
function notice(shown) {
  const close = iconButton('close', 'Dismiss', () => dismiss(shown))
  return h(
    'div.notice',
    { key: shown.id, 'data-tone': shown.isBad ? 'bad' : 'good' },
    h('p', withCode(shown.text)),
    close,
  )
}

/** @param {boolean} enabled */
async function switchHive(enabled) {
  const goals = enabled ? [] : ((await order('GET /v1/goals')) ?? [])
  const consequence = "The swarm's open goals end as interrupted. The bots go back to their own."
  if (goals.some(isOpen) && !(await confirmed('Switch the hive off?', consequence, 'Switch off'))) return
  await order('PUT /v1/hive', { body: { enabled } })
}

async function stopEverything() {
  const consequence =
    'Every goal, job, deal, vote and action ends. The bots stay in the game and look after themselves.'
  if (!(await confirmed('Stop everything?', consequence, 'Stop everything'))) return
  if ((await order('POST /v1/stop')) !== undefined) notify('Everything has been stopped.')
}

/** Going back to the system's choice follows the system again. */
function switchTheme() {
  const opposite = matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark'
  keep('theme', recall('theme') === opposite ? '' : opposite)
  applyTheme()
}

export function applyTheme() {
  document.documentElement.style.colorScheme = recall('theme')
}
