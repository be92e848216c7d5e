// One bot: what it sees, holds and thinks, and the ways to steer it.

import { h } from '../core/dom.js'
import { place, spaced } from '../core/format.js'
import { watch } from '../core/live.js'
import { confirmed, notify, order } from '../core/orders.js'
import { mapPanel } from '../map/panel.js'
import { activityCard } from './activity.js'
import { icon } from './icons.js'
import { sightCard } from './sight.js'
import { doing, FULL } from './swarm.js'
import { talkCard } from './talk.js'
import { turnsCard } from './turns.js'
import { badge, card, chips, empty, heading, loaded, meter, named, toggle } from './widgets.js'

/** These two have names that are easily mixed up. */
const MODE_LABELS = new Map([
  ['cheat', 'teleport and set blocks (cheat)'],
  ['cheat_mode', 'allow raw code (cheat_mode)'],
])

/** @param {string} name */
export function botView(name) {
  const agent = watch('GET /v1/agents/{name}', 1, { name })
  return [h('a.back', { href: '#/swarm' }, icon('back'), 'All bots'), loaded(agent, portrait)]
}

/** @param {Api.Agent} agent */
function portrait(agent) {
  const { name, state } = agent
  const isOnline = state === 'online'
  const buttons = h(
    'div.buttons',
    h('button', { onclick: () => command(name, '!stop'), disabled: !isOnline }, 'Stop its action'),
    h('button.danger', { onclick: () => remove(name) }, 'Remove'),
  )
  const eyes = h('div.pair', sightCard(name, isOnline), mapPanel(name))
  return [
    heading([named(name), badge(state)], doing(agent), buttons),
    h(
      'div.split.portrait',
      h('div.stack', eyes, talkCard(name, isOnline), turnsCard(name), activityCard(name)),
      h('div.stack', conditionCard(agent), inventoryCard(agent), isOnline && modesCard(name)),
    ),
  ]
}

/** @param {Api.Agent} agent */
function conditionCard({ health, food, position, runtime, coop_level, name }) {
  /** @type {(label: string, value: number | null) => import('../core/dom.js').Child} */
  const level = (label, value) =>
    value === null ? '–' : [meter(label, value, FULL, label.toLowerCase()), `${Math.ceil(value)} / ${FULL}`]
  const facts = {
    Health: level('Health', health),
    Food: level('Food', food),
    Position: position ? place(position) : '–',
    Cooperation: `Level ${coop_level}`,
    Runtime: runtime ?? '–',
  }
  const rows = Object.entries(facts).map(([term, value]) => [h('dt', term), h('dd', value)])
  return card('Condition', h('dl.facts', rows), h('a', { href: `#/trust/${name}` }, 'Its trust'))
}

/** @param {Api.Agent} agent */
function inventoryCard({ inventory }) {
  const nothing = empty('It carries nothing', 'Try `!collectBlocks("oak_log", 3)`.')
  return card('Inventory', Object.keys(inventory).length > 0 ? chips(inventory) : nothing)
}

/** @param {string} name */
function modesCard(name) {
  /** @param {Api.ModeView} mode */
  function row(mode) {
    const label = h('span', MODE_LABELS.get(mode.name) ?? spaced(mode.name), ' ', mode.active && badge('active'))
    const turn = (/** @type {boolean} */ on) => command(name, `!setMode(${JSON.stringify(mode.name)}, ${on})`)
    return h('li', { key: mode.name }, toggle(label, mode.on, turn), h('p.muted', mode.description))
  }
  const modes = loaded(watch('GET /v1/agents/{name}/modes', 1, { name }), (all) => h('ul.modes', all.map(row)))
  return card('Modes', modes, h('span.muted', 'By priority'))
}

/** @type {(name: string, text: string) => Promise<void>} */
async function command(name, text) {
  const outcome = await order('POST /v1/agents/{name}/commands', { params: { name }, body: { text } })
  if (outcome) notify(outcome.text, outcome.status !== 'done')
}

/** @param {string} name */
async function remove(name) {
  if (!(await confirmed(`Remove ${name}?`, 'It leaves the game, and forgets its places and memory.', 'Remove'))) return
  if ((await order('DELETE /v1/agents/{name}', { params: { name } })) !== undefined) location.hash = '#/swarm'
}
