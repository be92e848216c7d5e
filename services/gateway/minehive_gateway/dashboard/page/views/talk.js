// Chat with a bot, or give it a command. What it hears and says in the game is shown in between.

import { h } from '../core/dom.js'
import { exchanges, say } from '../core/exchanges.js'
import { latestEvents } from '../core/feed.js'
import { watch } from '../core/live.js'
import { badge, card, fold, oneLineForm } from './widgets.js'

/** @type {(name: string, isOnline: boolean) => import('../core/dom.js').Child} */
export function talkCard(name, isOnline) {
  const commands = (isOnline && watch('GET /v1/agents/{name}/commands', 60, { name }).data) || []
  const own = exchanges()
    .filter(({ bot }) => bot === name)
    .map(({ id, at, said, status, text }) => ({
      at,
      line: h('li', { key: id }, h('p.said', said), h('p.answer', badge(status), ' ', text)),
    }))
  const overheard = latestEvents.flatMap(({ id, at, who, chat }) => {
    if (who !== name || !chat) return []
    const words = h(chat.isHeard ? 'p.said' : 'p.answer', h('span.muted', `${chat.party}: `), chat.text)
    return [{ at, line: h('li', { key: id }, words) }]
  })
  const lines = [...own, ...overheard].sort((one, other) => Date.parse(one.at) - Date.parse(other.at))
  const field = { placeholder: 'A message, or a !command' }
  const reference = () =>
    h(
      'ul.entries.scroller',
      { tabindex: 0 },
      commands.map(({ form, summary }) => h('li', h('p', h('code', form)), h('p.muted', summary))),
    )
  const talk = h('ol.talk', { 'aria-live': 'polite' }, ...lines.map(({ line }) => line))
  return card('Chat and commands', [
    lines.length > 0 && h('div.scroller.latest', { tabindex: 0 }, talk),
    oneLineForm({ label: 'Message or command', verb: 'Send', isMain: true, field }, (text) => void say(name, text)),
    commands.length > 0 && fold('commands', `Its ${commands.length} commands`, reference),
  ])
}
