import { h } from '../core/dom.js'
import { latestEvents } from '../core/feed.js'
import { card, empty, time, toneOf } from './widgets.js'

const MOST_SHOWN = 60

/** @param {string} [bot] whose events alone are shown */
export function activityCard(bot) {
  const entries = latestEvents.filter(({ who }) => !bot || who === bot)
  const lines = entries.slice(0, MOST_SHOWN).map(({ id, at, who, text, status }) => {
    const dot = h('span.dot', { 'data-tone': toneOf(status), title: status })
    return h('li', { key: id }, dot, h('p', who && [h('strong', who), ' '], text), time(at))
  })
  const nothing = empty('Nothing has happened yet', 'Chat, commands and finished steps appear here as they happen.')
  return card('Activity', lines.length > 0 ? h('ol.activity.scroller', { tabindex: 0 }, lines) : nothing)
}
