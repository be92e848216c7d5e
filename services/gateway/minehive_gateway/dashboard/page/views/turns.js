// Why a bot did what it did: each model call with its prompt, reply, command, outcome and cost.

import { h } from '../core/dom.js'
import { dollars, duration, number } from '../core/format.js'
import { watch } from '../core/live.js'
import { pages } from './paging.js'
import { badge, card, empty, fold, isUnfolded, loaded, named, time } from './widgets.js'

const PAGE = 10

/** By bot, the calls that are on show.
 * @type {Map<string, {before?: number, calls: Api.ModelCall[]}>} */
const onShow = new Map()

const foldOf = (/** @type {Api.ModelCall} */ call) => `call ${call.number}`

/** @param {string} bot nothing stands for the whole swarm */
export function turnsCard(bot) {
  const { params, buttons } = pages(`calls of ${bot}`, PAGE)
  const live = watch('GET /v1/model-calls', 2, { ...params, agent: bot || undefined })
  // Newer calls would push a prompt away while it is being read.
  const last = onShow.get(bot)
  const isHeld = last?.before === params.before && last?.calls.slice(0, PAGE).some((call) => isUnfolded(foldOf(call)))
  const refreshed = (/** @type {Api.ModelCall} */ old) => live.data?.find((call) => call.number === old.number) ?? old
  const calls = isHeld ? last?.calls.map(refreshed) : live.data
  if (calls) onShow.set(bot, { before: params.before, calls })

  const advice = 'Each call to a model shows here with its prompt. Commands, and goals such as `16 torch`, need none.'
  /** @param {Api.ModelCall[]} all */
  function list(all) {
    const entries = all.slice(0, PAGE).map((call) => entry(call, !bot))
    return entries.length > 0 ? h('ol.turns', entries) : empty('No model calls', advice)
  }
  const held =
    isHeld && calls?.[0].number !== live.data?.[0]?.number && h('span.muted', 'Close the prompt for newer ones')
  const paging = buttons(calls?.map((call) => call.number))
  return card(bot ? 'Turns' : 'Model calls', loaded({ ...live, data: calls }, list), [held, paging])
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
    fold(foldOf(call), 'Whole prompt and reply', () =>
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
