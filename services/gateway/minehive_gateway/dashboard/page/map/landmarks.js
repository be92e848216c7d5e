// The areas, sites, claims and chests that the map shows, as the gateway has them now.

import { goalTitle, isOpen, spaced } from '../core/format.js'
import { watch } from '../core/live.js'

const LABEL_CHARACTERS = 28

/**
 * @typedef {{boxes: import('./marks.js').Box[], chests: Api.Container[]}} Landmarks
 * @typedef {import('./marks.js').Box & {dimension?: string | null}} Placed
 */

/**
 * @param {string} world
 * @param {string} dimension
 * @returns {Landmarks}
 */
export function watchLandmarks(world, dimension) {
  const all = [
    ...(watch('GET /v1/areas', 5).data ?? []).map(areaBox),
    ...(watch('GET /v1/claims', 2).data ?? []).flatMap(claimBox),
    ...(watch('GET /v1/goals', 1).data ?? []).toReversed().flatMap(siteBox),
  ]
  return {
    boxes: all.filter((box) => !box.dimension || box.dimension === dimension),
    chests: (watch('GET /v1/stock', 5).data?.containers ?? []).filter((each) => each.world === world),
  }
}

/** @type {(area: Api.NamedArea) => Placed} */
function areaBox({ name, kind, low, high, dimension }) {
  const forbids = kind === 'protected' || kind === 'keep_out'
  const label = name.includes(spaced(kind)) ? name : `${name} (${spaced(kind)})`
  return { kind: forbids ? 'protected' : 'area', low, high, dimension, label }
}

/** @type {(claim: Api.Claim) => Placed[]} */
function claimBox({ target: { low, high, dimension } }) {
  return low ? [{ kind: 'claim', low, high: high ?? low, dimension }] : []
}

/** @type {(goal: Api.GoalSummary) => Placed[]} */
function siteBox(goal) {
  const { bounds, dimension, progress, status } = goal
  if (!bounds || !(isOpen(goal) || status === 'done')) return []
  const title = goal.text || goal.work ? goalTitle(goal).replace(/ (at|from) -?\d.*/, '') : 'A building'
  const short = title.length > LABEL_CHARACTERS ? `${title.slice(0, LABEL_CHARACTERS)}…` : title
  const label = isOpen(goal) ? `${short}: ${progress.done} of ${progress.total}` : undefined
  return [{ kind: 'site', ...bounds, dimension, label }]
}
