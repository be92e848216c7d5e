// Long lists, a page at a time.

import { h } from '../core/dom.js'
import { redraw } from '../core/frames.js'

/** By list, the `before` of each older page that was opened.
 * @type {Map<string, any[]>} */
const opened = new Map()

/**
 * A route is asked for one entry more than is shown, so that no page that is offered is empty.
 * @param {string} list
 * @param {number} size
 */
export function pages(list, size) {
  const trail = opened.get(list) ?? []

  /** @type {(label: string, to: unknown[]) => import('../core/dom.js').Child} */
  function button(label, to) {
    const onclick = () => {
      opened.set(list, to)
      redraw()
    }
    return h('button.small', { key: label, onclick }, label)
  }
  /** @param {unknown[]} keys of the entries that came */
  const buttons = (keys = []) =>
    h(
      'div.buttons',
      trail.length > 0 && button('Newer', trail.slice(0, -1)),
      keys.length > size && button('Older', [...trail, keys[size - 1]]),
    )
  return { params: { limit: size + 1, before: trail.at(-1) }, buttons }
}
