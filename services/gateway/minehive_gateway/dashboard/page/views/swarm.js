// The first view: where the bots are, what each is doing, and how the goal is going.

import { ask } from '../core/api.js'
import { h } from '../core/dom.js'
import { plural } from '../core/format.js'
import { refresh, watch } from '../core/live.js'
import { draft } from '../map/draft.js'
import { mapPanel } from '../map/panel.js'
import { activityCard } from './activity.js'
import { choiceBar } from './choice-bar.js'
import { goalForm, latestGoalCard } from './goals.js'
import { draftBar, schematicButton } from './schematic.js'
import { badge, card, empty, heading, loaded, mark, meter, oneLineForm, search } from './widgets.js'

export const FULL = 20
const SEARCH_FROM = 9

export function swarmView() {
  const agents = watch('GET /v1/agents', 1)
  const field = { placeholder: 'Name of a new bot', maxlength: 16 }
  const spawn = oneLineForm({ label: 'Name of a new bot', verb: 'Spawn', field }, (name) =>
    ask('POST /v1/agents', { body: { name } }).then(refresh),
  )
  const map = mapPanel('', { above: schematicButton(), below: draft ? draftBar(draft) : choiceBar() })
  return [
    heading('Swarm', agents.data ? census(agents.data) : '…', goalForm()),
    h('div.split.swarm', map, card('Bots', [loaded(agents, botList), spawn]), latestGoalCard(), activityCard()),
  ]
}

/** @param {Api.Agent[]} agents */
function census(agents) {
  if (agents.length === 0) return 'No bots yet'
  const online = agents.filter(({ state }) => state === 'online')
  const working = online.filter(({ action }) => action).length
  return `${online.length} of ${plural(agents.length, 'bot')} online, ${working} at work`
}

/** @param {Api.Agent[]} agents */
function botList(agents) {
  if (agents.length === 0) return empty('The swarm has no bots', 'Type a name below, such as Ada, and spawn one.')
  const { field, matches } = search('Find a bot')
  const isLong = agents.length >= SEARCH_FROM
  const rows = agents.filter((agent) => !isLong || matches(agent.name, agent.state, doing(agent))).map(botRow)
  return [isLong && field, h('ul.bots.scroller', rows.length > 0 ? rows : h('li.empty', 'No bot matches.'))]
}

/** @param {Api.Agent} agent */
export function doing({ state, reason, action, waiting }) {
  return state === 'online' ? action || waiting || 'Idle' : reason
}

/** @param {Api.Agent} agent */
function botRow(agent) {
  const { name, state, health, food } = agent
  const vitals = () => [meter('Health', health ?? 0, FULL, 'health'), meter('Food', food ?? 0, FULL, 'food')]
  const words = h('span.words', h('strong', name), h('span.muted', doing(agent)))
  const condition = state === 'online' ? h('span.vitals', vitals()) : badge(state)
  return h('li', { key: name }, h('a.row', { href: `#/swarm/${name}` }, mark(name), words, condition))
}
