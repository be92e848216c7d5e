// Chat with a bot, or give it a command.

import { h } from '../core/dom.js'
import { redraw } from '../core/frames.js'
import { watch } from '../core/live.js'
import { tell } from '../core/orders.js'
import { badge, card, fold, oneLineForm, table } from './widgets.js'

const MOST_SHOWN = 4

/** By bot, oldest first.
 * @type {Map<string, {said: string, answer: {status: string, text: string}}[]>} */
const exchanges = new Map()

/** @type {(name: string, isOnline: boolean) => import('../core/dom.js').Child} */
export function talkCard(name, isOnline) {
  const commands = (isOnline && watch('GET /v1/agents/{name}/commands', 60, { name }).data) || []
  const lines = (exchanges.get(name) ?? []).map(({ said, answer }) =>
    h('li', h('p.said', said), h('p.answer', badge(answer.status), ' ', answer.text)),
  )
  const field = { placeholder: 'A message, or a !command' }
  const reference = () =>
    table(
      ['Command', 'What it does'],
      commands.map(({ form, summary }) => [h('code', form), summary]),
    )
  return card('Chat and commands', [
    h('ol.talk', { 'aria-live': 'polite' }, lines),
    oneLineForm({ label: 'Message or command', verb: 'Send', isMain: true, field }, (text) => say(name, text)),
    commands.length > 0 && fold('commands', `Its ${commands.length} commands`, reference),
  ])
}

/** @type {(name: string, said: string) => true} */
function say(name, said) {
  const exchange = { said, answer: { status: 'running', text: '' } }
  exchanges.set(name, [...(exchanges.get(name) ?? []), exchange].slice(-MOST_SHOWN))
  tell(name, said).then((answer) => {
    exchange.answer = answer
    redraw()
  })
  return true
}
