// What the swarm has, and where.

import { h } from '../core/dom.js'
import { number, place, plural, spaced, sum } from '../core/format.js'
import { watch } from '../core/live.js'
import { card, chips, empty, heading, loaded, named, search, table } from './widgets.js'

const MOST_PLACES = 4
const MOST_CONTAINERS = 100

export function stockView() {
  const stock = watch('GET /v1/stock', 2)
  const { field, matches } = search('Find an item')
  /** @param {Record<string, number>} counts */
  const sought = (counts) => Object.fromEntries(Object.entries(counts).filter(([item]) => matches(item, spaced(item))))
  const everything = loaded(stock, (all) => totals(all, sought(all.items)))
  const stores = loaded(stock, ({ containers }) =>
    containerList(containers.filter(({ items }) => matches('') || sum(sought(items)) > 0)),
  )
  return [
    heading('Stock', 'What the bots carry, and what they have put into chests and furnaces.', field),
    h('div.split', h('div.stack', card('Items', everything)), h('div.stack', card('Chests and furnaces', stores))),
  ]
}

/** @type {(stock: Api.Stock, shown: Record<string, number>) => import('../core/dom.js').Child} */
function totals({ items, bots, containers }, shown) {
  if (sum(items) === 0) return empty('The swarm has nothing yet', 'Give it a goal, such as `16 oak logs`.')
  const holders = [
    ...Object.entries(bots).map(([bot, held]) => ({ label: ['with ', named(bot)], held })),
    ...containers.map(({ block, position, items }) => ({
      label: `in the ${spaced(block)} at ${place(position)}`,
      held: items,
    })),
  ]
  const rows = Object.entries(shown).map(([item, count]) => {
    const where = holders.filter(({ held }) => held[item]).sort((one, other) => other.held[item] - one.held[item])
    const first = where.slice(0, MOST_PLACES).map(({ label, held }) => h('li', `${number(held[item])} `, label))
    const rest = where.length > MOST_PLACES && h('li', `and ${plural(where.length - MOST_PLACES, 'other')}`)
    return [h('strong', spaced(item)), h('ul.places', first, rest), number(count)]
  })
  return rows.length > 0 ? table(['Item', 'Where', '#In all'], rows) : empty('No item matches', '')
}

/** @param {Api.Container[]} containers */
function containerList(containers) {
  const entries = containers.slice(0, MOST_CONTAINERS).map(({ block, position, items }) => {
    const title = h('div.title', h('strong', spaced(block)), h('span.muted', place(position)))
    return h('li', { key: place(position) }, title, sum(items) > 0 ? chips(items) : h('p.muted', 'Empty'))
  })
  const more = containers.length - MOST_CONTAINERS
  const note = h('p.muted', more > 0 && `Search to find the other ${more}. `, 'What players put in is not counted.')
  const advice = 'A goal such as `64 cobblestone into chests` puts some up.'
  return entries.length > 0 ? [h('ul.entries', entries), note] : empty('None', advice)
}
