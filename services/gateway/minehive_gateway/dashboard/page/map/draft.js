// A schematic that has been dropped on the page, while its place is being chosen.

import { ask, sentenceOf } from '../core/api.js'
import { redraw } from '../core/frames.js'
import { notify } from '../core/orders.js'
import { choose } from './choice.js'

/** What the swarm takes. A larger file is not even read. */
const MOST_MEGABYTES = 8

/**
 * @typedef {Partial<Pick<Api.NewGoal, 'corner' | 'rotate' | 'force' | 'stand_ins' | 'dimension'>>} Wishes
 * @typedef {object} Draft
 * @property {string} name
 * @property {string} schematic in base64
 * @property {Wishes} wishes
 * @property {Api.Position} [size] before it is turned
 * @property {Api.Preview} [preview] for the wishes as they are now
 * @property {string} [picture] the address of the latest
 * @property {string} [error]
 * @property {boolean} [isAsking]
 */

/** @type {Draft | undefined} */
export let draft

export function acceptDrops() {
  const hasFile = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes('Files')
  addEventListener('dragover', (event) => hasFile(event) && event.preventDefault())
  addEventListener('drop', (event) => {
    if (!hasFile(event)) return
    event.preventDefault()
    openSchematic(event.dataTransfer?.files[0])
  })
}

/** @param {File} [file] */
export async function openSchematic(file) {
  if (!file) return
  if (file.size > MOST_MEGABYTES * 2 ** 20) return notify(`${file.name} is larger than ${MOST_MEGABYTES} MB.`, true)
  const schematic = await inBase64(file)
  if (!schematic) return notify(`${file.name} is empty, or cannot be read.`, true)
  draft = { name: file.name, schematic, wishes: {} }
  choose({})
  location.hash = '#/swarm'
  tryOut(draft)
}

export function discardDraft() {
  draft = undefined
  redraw()
}

/** @param {Wishes} wishes */
export function changeDraft(wishes) {
  if (!draft) return
  Object.assign(draft, { wishes: { ...draft.wishes, ...wishes }, preview: undefined, error: undefined })
  tryOut(draft)
}

/**
 * Where it would stand. This follows a click at once, while the dry run takes seconds.
 * @returns {Api.Box | undefined}
 */
export function draftBox() {
  const low = draft?.wishes.corner
  if (!draft?.size || !low) return undefined
  const { x, y, z } = turned(draft.size, draft.wishes.rotate)
  return { low, high: { x: low.x + x - 1, y: low.y + y - 1, z: low.z + z - 1 } }
}

/** @type {(size: Api.Position, degrees?: number) => Api.Position} */
function turned({ x, y, z }, degrees = 0) {
  return degrees % 180 ? { x: z, y, z: x } : { x, y, z }
}

/**
 * One dry run at a time, and another if the wishes have changed meanwhile.
 * @param {Draft} tried
 */
async function tryOut(tried) {
  redraw()
  if (tried.isAsking) return
  tried.isAsking = true
  const { schematic, wishes } = tried
  /** @type {Pick<Draft, 'preview' | 'error'>} */
  const answer = await ask('POST /v1/plans', { body: { schematic, ...wishes } }).then(
    (preview) => ({ preview }),
    (error) => ({ error: sentenceOf(error) }),
  )
  tried.isAsking = false
  if (tried !== draft) return
  if (tried.wishes !== wishes) return tryOut(tried)
  Object.assign(tried, answer)
  if (answer.preview?.picture) {
    URL.revokeObjectURL(tried.picture ?? '')
    const bytes = Uint8Array.from(atob(answer.preview.picture), (character) => character.charCodeAt(0))
    tried.picture = URL.createObjectURL(new Blob([bytes], { type: 'image/png' }))
  }
  if (answer.preview?.bounds) {
    const { low, high } = answer.preview.bounds
    tried.size = turned({ x: high.x - low.x + 1, y: high.y - low.y + 1, z: high.z - low.z + 1 }, wishes.rotate)
    tried.wishes = { corner: low, dimension: answer.preview.dimension, ...wishes }
  }
  redraw()
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function inBase64(file) {
  const reader = new FileReader()
  reader.readAsDataURL(file)
  return new Promise((resolve) => {
    reader.onloadend = () => resolve(String(reader.result ?? '').split(',')[1] ?? '')
  })
}
