// Under the map: what can be done with the place, chest or area that was clicked.

import { h } from '../core/dom.js'
import { items } from '../core/format.js'
import { watch } from '../core/live.js'
import { confirmed, notify, order } from '../core/orders.js'
import { boxAround, choice, choose, inWords, readPosition, withPlace } from '../map/choice.js'
import { setGoal } from './goals.js'
import { iconButton } from './icons.js'
import { oneLineForm } from './widgets.js'

/** No world reaches beyond these. */
const [BOTTOM, TOP] = [-2032, 2031]

export function choiceBar() {
  const { corners, chest } = choice
  if (corners.length === 0) {
    return h('p.muted.hint', 'Click a place or a chest to set a goal there, or two corners to mark an area.')
  }
  const [title, example] = chest
    ? ['Chest', 'What goes in, such as 32 oak logs']
    : corners[1]
      ? ['Area', 'What to do: clear the land, flatten, field, path…']
      : ['Place', 'What to build, such as a hut']
  const fields = chest ? h('span', inWords(chest.position)) : corners.map(cornerField)
  const looks = { label: `Goal for this ${title.toLowerCase()}`, verb: 'Set goal', isMain: true }
  const form = oneLineForm({ ...looks, field: { placeholder: example } }, async (text) => {
    await setGoal({ text: withPlace(text, choice), dimension: choice.dimension })
    choose({})
  })
  const close = iconButton('close', 'Forget this choice', () => choose({}))
  return h(
    'div.choice',
    h('div.title', h('strong', title), fields, close),
    chest ? h('p.muted', `The swarm has ${items(chest.items)} in it.`) : corners[1] ? areaFacts() : placeFacts(),
    form,
  )
}

/** @type {(label: string, position: Api.Position, change: (to: Api.Position) => void) => import('../core/dom.js').Child} */
export function positionField(label, position, change) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  function onchange({ currentTarget }) {
    const typed = readPosition(currentTarget.value)
    if (typed) return change(typed)
    currentTarget.value = inWords(position)
    notify('A position is three whole numbers, x, y and z, such as 10 64 -3.', true)
  }
  const value = inWords(position)
  return h('input.position', { key: `${label} ${value}`, 'aria-label': label, title: 'x y z', value, onchange })
}

/** @type {(corner: Api.Position, index: number) => import('../core/dom.js').Child} */
function cornerField(corner, index) {
  const change = (/** @type {Api.Position} */ to) => choose({ corners: choice.corners.with(index, to) })
  return [index > 0 && h('span.muted', 'to'), positionField(index > 0 ? 'Opposite corner' : 'Position', corner, change)]
}

function placeFacts() {
  const [{ x, z }] = choice.corners
  const around = (watch('GET /v1/areas', 5).data ?? []).filter(
    ({ low, high, dimension }) =>
      low.x <= x && x <= high.x && low.z <= z && z <= high.z && (dimension ?? choice.dimension) === choice.dimension,
  )
  const buttons = around.map(({ name }) => h('button.small', { onclick: () => removeArea(name) }, `Remove “${name}”`))
  return h('div.title', h('span.muted', 'Click the opposite corner to make it an area.'), buttons)
}

function areaFacts() {
  const { low, high } = boxAround(choice.corners)
  const size = `${high.x - low.x + 1} × ${high.z - low.z + 1} blocks, ${high.y - low.y + 1} high`
  const protects = { title: 'Bots may enter, but change and take nothing', onclick: () => mark('protected') }
  const bars = { title: 'Bots do not enter', onclick: () => mark('keep_out') }
  return h(
    'div.title',
    h('span.muted', size),
    h('button.small', protects, 'Protect it'),
    h('button.small', bars, 'Keep bots out'),
  )
}

/**
 * From the bottom of the world to the top, since the map does not show cellars and roofs.
 * @param {'protected' | 'keep_out'} kind
 */
async function mark(kind) {
  const { low, high } = boxAround(choice.corners)
  const names = (await order('GET /v1/areas'))?.map(({ name }) => name.toLowerCase())
  if (!names) return
  const numbered = (/** @type {number} */ number) => `${kind.replace('_', ' ')} ${number}`
  let number = 1
  while (names.includes(numbered(number))) number++
  const body = { kind, low: { ...low, y: BOTTOM }, high: { ...high, y: TOP }, dimension: choice.dimension }
  if (!(await order('PUT /v1/areas/{name}', { params: { name: numbered(number) }, body }))) return
  notify(`It is marked as “${numbered(number)}”, at every height.`)
  choose({})
}

/** @param {string} name */
async function removeArea(name) {
  if (!(await confirmed(`Remove the area “${name}”?`, 'The bots will treat it like any other land.', 'Remove'))) return
  await order('DELETE /v1/areas/{name}', { params: { name } })
}
