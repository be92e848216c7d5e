// Building a schematic: choosing its file, and the dry run that is shown under the map.

import { sentenceOf } from '../core/api.js'
import { h } from '../core/dom.js'
import { plural, roughly, spaced, sum } from '../core/format.js'
import { notify } from '../core/orders.js'
import { changeDraft, discardDraft, draftBox, openSchematic } from '../map/draft.js'
import { positionField } from './choice-bar.js'
import { setGoal } from './goals.js'
import { icon, iconButton } from './icons.js'
import { chips, fold, toggle, withCode } from './widgets.js'

let isSending = false

export function schematicButton() {
  /** @param {{currentTarget: HTMLInputElement}} event */
  async function onchange({ currentTarget }) {
    await openSchematic(currentTarget.files?.[0])
    currentTarget.value = ''
  }
  const onclick = () => /** @type {HTMLElement} */ (document.querySelector('input[type=file]')).click()
  return [
    h('input', { type: 'file', hidden: true, onchange }),
    h('button.small', { onclick, title: 'Or drop its file on this page' }, icon('file'), 'Build a schematic'),
  ]
}

/** @param {import('../map/draft.js').Draft} draft */
export function draftBar({ name, schematic, wishes, preview, picture, error }) {
  const { corner, rotate = 0, force = false, stand_ins = false } = wishes
  async function build() {
    if (isSending || !corner) return
    isSending = true
    await setGoal({ schematic, ...wishes }).then(discardDraft, (failure) => notify(sentenceOf(failure), true))
    isSending = false
  }
  const turn = () => changeDraft({ rotate: /** @type {0 | 90 | 180 | 270} */ ((rotate + 90) % 360) })
  const retry = h('div', h('button.small', { onclick: () => changeDraft({}) }, 'Try again'))
  const failure = error && [h('p.complaint', { role: 'alert' }, error), retry]
  const outcome = failure || (preview ? verdict(preview) : h('p.muted', 'Trying it out…'))
  const box = draftBox()
  const size = box && /** @type {const} */ (['x', 'z', 'y']).map((axis) => box.high[axis] - box.low[axis] + 1)
  return h(
    'div.choice',
    { role: 'group', 'aria-label': 'Schematic' },
    h(
      'div.title',
      h('strong', name),
      size && h('span.muted', `${size[0]} × ${size[1]} blocks, ${size[2]} high`),
      iconButton('close', 'Discard the schematic', discardDraft),
    ),
    h(
      'div.title',
      corner && positionField('Corner', corner, (to) => changeDraft({ corner: to })),
      h('button.small', { onclick: turn }, rotate ? `Turn (${rotate}°)` : 'Turn'),
      toggle('Use stand-ins', stand_ins, (on) => changeDraft({ stand_ins: on })),
      toggle('Replace what is built', force, (on) => changeDraft({ force: on })),
      h('button.main', { onclick: build, disabled: !corner }, 'Build it'),
    ),
    h('p.muted.hint', 'Click the map to place its lowest north-west corner.'),
    h('div.verdicts', h('div.choice', outcome), picture && h('img', { src: picture, alt: `A picture of ${name}` })),
  )
}

/** @param {Api.Preview} preview */
function verdict({ items, possible, reason, estimate_seconds, laying_seconds, departures, hard_to_get }) {
  const gathering = possible && estimate_seconds && `Getting them starts with a plan of ${roughly(estimate_seconds)}.`
  const laying = laying_seconds && `Laying them takes ${roughly(laying_seconds)}.`
  const hard = Object.entries(hard_to_get).map(([item, why]) => h('li', h('strong', spaced(item)), `: ${why}`))
  return [
    h('p', [`It takes ${plural(sum(items), 'block')}.`, gathering, laying].filter(Boolean).join(' ')),
    reason && h(possible ? 'p.muted' : 'p.caution', withCode(reason)),
    departures.map((departure) => h('p.muted', departure)),
    fold('materials', 'Materials', () => chips(items)),
    hard.length > 0 && fold('hard to get', `Hard to get: ${plural(hard.length, 'kind')}`, () => h('ul', hard)),
  ]
}
