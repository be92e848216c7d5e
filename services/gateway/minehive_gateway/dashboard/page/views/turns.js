// Why a bot did what it did: each model call with its prompt, reply, command, outcome and cost.

import { h } from '../core/dom.js'
import { dollars, duration, number } from '../core/format.js'
import { redraw } from '../core/frames.js'
import { watch } from '../core/live.js'
import { badge, card, empty, fold, loaded, named, time } from './widgets.js'

const PAGE = 10

/** By bot, the `before` of each older page that was opened.
 * @type {Map<string, number[]>} */
const pages = new Map()

/** @param {string} bot nothing stands for the whole swarm */
export function turnsCard(bot) {
  const opened = pages.get(bot) ?? []
  const calls = watch('GET /v1/model-calls', 2, { limit: PAGE, agent: bot || undefined, before: opened.at(-1) })

  /** @type {(label: string, to: number[]) => import('../core/dom.js').Child} */
  function pageButton(label, to) {
    const onclick = () => {
      pages.set(bot, to)
      redraw()
    }
    return h('button.small', { key: label, onclick }, label)
  }
  const paging = h(
    'div.buttons',
    opened.length > 0 && pageButton('Newer', opened.slice(0, -1)),
    calls.data?.length === PAGE && pageButton('Older', [...opened, calls.data[PAGE - 1].number]),
  )
  const advice = 'Chat needs a model: start with `--model NAME`. Commands, and goals such as `16 torch`, need none.'
  /** @param {Api.ModelCall[]} all */
  const list = (all) =>
    all.length > 0 ? h('ol.turns', ...all.map((call) => entry(call, !bot))) : empty('No model calls', advice)
  return card(bot ? 'Turns' : 'Model calls', loaded(calls, list), paging)
}

/** @type {(call: Api.ModelCall, namesBot: boolean) => import('../core/dom.js').Child} */
function entry(call, namesBot) {
  const tokens = `${number(call.prompt_tokens)} + ${number(call.reply_tokens)} tokens`
  const cost = call.failure ? [] : [tokens, call.dollars === null ? 'price unknown' : dollars(call.dollars)]
  const about = [call.purpose, call.model, duration(call.seconds), ...cost].join(' · ')
  const outcome = call.outcome ? [badge(call.outcome.status), ' ', call.outcome.text] : h('span.muted', 'None reported')
  const facts = {
    Told: call.news,
    Reply: call.failure ? [badge('failed'), ' ', call.failure] : call.reply,
    Command: call.command && h('code', call.command),
    Outcome: call.command && outcome,
  }
  const rows = Object.entries(facts).map(([term, value]) => value && [h('dt', term), h('dd', value)])
  return h(
    'li',
    { key: call.number },
    h('p.about', namesBot && named(call.agent ?? 'The hive'), time(call.at), h('span', about)),
    h('dl.facts', rows),
    fold(`call ${call.number}`, 'Whole prompt', () =>
      loaded(watch('GET /v1/model-calls/{number}', 600, { number: call.number }), transcript),
    ),
  )
}

/** @param {Api.Transcript} call */
function transcript({ prompt, tools, reply }) {
  const offered = tools.length > 0 ? [{ role: 'tools offered', content: tools.join(', ') }] : []
  const parts = [...prompt, ...offered, { role: 'reply', content: reply }].filter(({ content }) => content)
  return h(
    'div.prompt.scroller',
    { tabindex: 0 },
    ...parts.map(({ role, content }) => [h('h3', role), h('pre', content)]),
  )
}
