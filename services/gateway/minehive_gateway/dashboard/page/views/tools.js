// The tools that other programs offer the bots, by provider.

import { h } from '../core/dom.js'
import { plural } from '../core/format.js'
import { watch } from '../core/live.js'
import { pages } from './paging.js'
import { badge, card, empty, fold, heading, loaded, search, table, time } from './widgets.js'

const MOST_PER_PROVIDER = 50
const SEARCH_FROM = 7
const PAGE = 20
const BRIEF_CHARACTERS = 160

export function toolsView() {
  const tools = watch('GET /v1/tools', 5)
  const { field, matches } = search('Find a tool')
  const isLong = (tools.data?.length ?? 0) >= SEARCH_FROM
  const found = (tools.data ?? []).filter((tool) => !isLong || matches(tool.name, tool.provider, tool.description))
  const providers = [...Map.groupBy(found, ({ provider }) => provider)].sort(([a], [b]) => a.localeCompare(b))
  const advice = 'Publish a server command with `POST /v1/tools`, or connect a provider with the Python client.'
  const nothing = () => (isLong ? empty('No tool matches', '') : empty('No tools yet', advice))
  const shelves = providers.length > 0 ? providers.map(providerCard) : card('Providers', loaded(tools, nothing))
  return [
    heading('Tools', 'What other programs offer the bots.', isLong && field),
    h(
      'div.split',
      h('div.stack', providers.length > 0 && loaded(tools, () => null), shelves),
      h('div.stack', callsCard()),
    ),
  ]
}

/** @param {[string, Api.Tool[]]} provided */
function providerCard([provider, tools]) {
  const more = tools.length - MOST_PER_PROVIDER
  const body = [
    h('ul.entries', tools.slice(0, MOST_PER_PROVIDER).map(entry)),
    more > 0 && h('p.muted', `Search to find the other ${more}.`),
  ]
  return card(provider, body, h('span.muted', plural(tools.length, 'tool')))
}

/** @typedef {{properties?: Record<string, {description?: unknown}>, required?: string[]}} ObjectSchema */

/** @param {Api.Tool} tool */
function entry({ name, description, modifies, role, command, parameters }) {
  const { properties, required } = /** @type {ObjectSchema} */ (parameters)
  const rows = Object.entries(properties ?? {}).map(([argument, schema]) => [
    [h('code', argument), !required?.includes(argument) && h('span.muted', ' optional')],
    String(schema?.description ?? ''),
  ])
  return h(
    'li',
    { key: name },
    h(
      'div.title',
      h('strong.fixed', name),
      h('span.muted', role === 'guest' ? 'for everyone' : `for ${role}s`),
      badge(modifies ? 'modifies' : 'reads'),
    ),
    h('p', description),
    command && h('p.muted', 'Runs ', h('code', command)),
    rows.length > 0 && fold(`tool ${name}`, plural(rows.length, 'argument'), () => table(['Name', 'Meaning'], rows)),
  )
}

function callsCard() {
  const { params, buttons } = pages('tool calls', PAGE)
  const logged = watch('GET /v1/tool-calls', 3, params)
  const nothing = empty('No calls yet', 'A bot calls a tool like a command, as `!name(arguments)`.')
  /** @param {Api.LoggedCall[]} all */
  const list = (all) =>
    all.length > 0 ? h('ol.entries.scroller', { tabindex: 0 }, all.slice(0, PAGE).map(call)) : nothing
  return card('Latest calls', loaded(logged, list), buttons(logged.data?.map(({ id }) => id)))
}

/** @param {Api.LoggedCall} logged */
function call({ id, at, tool, caller, agent, status, text, arguments: given }) {
  const isLong = Math.max(text.length, given.length) > BRIEF_CHARACTERS
  const brief = (/** @type {string} */ words) =>
    words.length > BRIEF_CHARACTERS ? `${words.slice(0, BRIEF_CHARACTERS)}…` : words
  const whole = () => h('div.prompt', h('h3', 'arguments'), h('pre', given), h('h3', 'reply'), h('pre', text))
  return h(
    'li',
    { key: id },
    h('div.title', h('strong.fixed', tool), badge(status)),
    given !== '{}' && h('p', h('code', brief(given))),
    h('p', brief(text)),
    h('p.muted', time(at), ` · for ${caller.name}`, agent && ` by ${agent}`),
    isLong && fold(`tool call ${id}`, 'All that was logged', whole),
  )
}
