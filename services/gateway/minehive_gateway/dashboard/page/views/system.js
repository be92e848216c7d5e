// What the swarm costs, and where it runs.

import { h } from '../core/dom.js'
import { dollars, number, plural, shortId } from '../core/format.js'
import { watch } from '../core/live.js'
import { turnsCard } from './turns.js'
import { badge, card, empty, fold, heading, loaded, meter, named, table } from './widgets.js'

const NEARLY_SPENT = 0.8
/** @type {Record<string, string>} */
const BUDGETS = {
  MINEHIVE_DAILY_BUDGET: 'Today (UTC)',
  MINEHIVE_TOTAL_BUDGET: 'In all',
  MINEHIVE_DAILY_UNPRICED_TOKENS: 'Tokens of unknown price, today',
}

export function systemView() {
  const usage = watch('GET /v1/usage', 5)
  return [
    heading('System', 'What the swarm costs, and where it runs.'),
    h(
      'div.split.portrait',
      h('div.stack', card('Spend', loaded(usage, spend)), turnsCard('')),
      h(
        'div.stack',
        card('Budgets', loaded(usage, budgets)),
        card('Runtimes', loaded(watch('GET /v1/runtimes', 3), runtimes)),
      ),
    ),
  ]
}

/** @param {Api.Usage} usage */
function spend({ total, models, agents, goals }) {
  const figures = {
    Spent: dollars(total.dollars),
    'Model calls': number(total.calls),
    'Tokens in': number(total.prompt_tokens),
    'Tokens out': number(total.reply_tokens),
  }
  const tiles = Object.entries(figures).map(([label, figure]) => h('div', h('dt', label), h('dd', figure)))
  const goalLink = (/** @type {string} */ id) => h('a', { href: `#/goals/${id}` }, shortId(id))
  return [
    h('dl.tiles', tiles),
    total.unpriced_calls > 0 &&
      h('p.muted', `That leaves out ${plural(total.unpriced_calls, 'call')} of unknown price.`),
    total.calls > 0 && breakdown('Model', models, (name) => name),
    Object.keys(agents).length > 0 && fold('spend by bot', 'By bot', () => breakdown('Bot', agents, named)),
    Object.keys(goals).length > 0 && fold('spend by goal', 'By goal', () => breakdown('Goal', goals, goalLink)),
  ]
}

/**
 * @param {string} kind
 * @param {Record<string, Api.Spend>} spends
 * @param {(name: string) => import('../core/dom.js').Child} label
 */
function breakdown(kind, spends, label) {
  const rows = Object.entries(spends).map(([name, each]) => [
    label(name),
    number(each.calls),
    number(each.prompt_tokens + each.reply_tokens),
    each.unpriced_calls === each.calls ? 'unknown' : dollars(each.dollars),
  ])
  return table([kind, '#Calls', '#Tokens', '#Cost'], rows)
}

/** @param {Api.Usage} usage */
function budgets(usage) {
  const entries = usage.budgets.map(({ setting, unit, limit, used }) => {
    const [amount, label] = [unit === 'dollars' ? dollars : number, BUDGETS[setting] ?? setting]
    const tone = used >= limit ? 'bad' : used >= limit * NEARLY_SPENT ? 'warn' : 'good'
    const figures = h('p.muted', `${amount(used)} of ${amount(limit)} · `, h('code', setting))
    return h('li', h('strong', label), meter(label, used, limit, tone), figures)
  })
  const nothing = empty('Nothing limits spending', 'Set `MINEHIVE_DAILY_BUDGET` to a sum in US dollars.')
  return entries.length > 0 ? h('ul.entries', entries) : nothing
}

/** @param {Api.Runtime[]} all */
function runtimes(all) {
  const entries = all.map(({ id, pid, agents, capacity, draining }) =>
    h(
      'li',
      { key: id },
      h('div.title', h('strong.fixed', id), h('span.muted', `process ${pid}`), badge(draining ? 'draining' : 'online')),
      meter('Load', agents.length, capacity, 'busy'),
      h('p.muted', `${plural(agents.length, 'bot')} of ${capacity}`),
    ),
  )
  const nothing = empty('No runtime is running', 'Bots need one. Look at its log, or start `minehive up` again.')
  return entries.length > 0 ? h('ul.entries', entries) : nothing
}
