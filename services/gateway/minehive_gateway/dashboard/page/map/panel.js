// The map with its controls. One canvas serves every view, so the land is fetched once.

import { ask, sentenceOf } from '../core/api.js'
import { h } from '../core/dom.js'
import { spaced } from '../core/format.js'
import { redraw } from '../core/frames.js'
import { watch } from '../core/live.js'
import { iconButton } from '../views/icons.js'
import { card, empty } from '../views/widgets.js'
import { framing, onScreen, zoomed } from './camera.js'
import { drawMap } from './drawing.js'
import { followGestures, ZOOM_STEP } from './gestures.js'
import { addTile } from './land.js'

const REST_MS = 600
const CATCH_UP_MS = 100
const PATIENCE_MS = 20_000
const PICK_PIXELS = 16
const UNFRAMED = { x: 0, z: 0, zoom: 0 }

const canvas = Object.assign(document.createElement('canvas'), { tabIndex: 0, role: 'application' })
canvas.ariaLabel = 'Map. The arrow keys move it, and plus and minus zoom.'

/** @type {Api.Map} */
let scene = { cursor: '', has_more: false, is_partial: false, tiles: [], bots: [], players: [] }
/** @type {Api.Claim[]} */
let claims = []
let camera = UNFRAMED
const shown = { bot: '', world: '', chosenWorld: '', isFollowing: true, complaint: '', hasLooked: false }

/** @param {string} bot the one to follow; nothing follows them all */
export function mapPanel(bot = '') {
  if (bot !== shown.bot) follow(bot)
  const latest = watch('GET /v1/claims', 2).data ?? claims
  if (latest !== claims) requestAnimationFrame(draw)
  claims = latest
  const zoom = (/** @type {number} */ factor) => () => move((from) => zoomed(from, factor))
  const controls = h(
    'div.zoom',
    iconButton('plus', 'Zoom in', zoom(ZOOM_STEP)),
    iconButton('minus', 'Zoom out', zoom(1 / ZOOM_STEP)),
    iconButton('fit', bot ? `Follow ${bot}` : 'Show all bots', () => follow(bot)),
  )
  const blank = shown.hasLooked && empty('Nothing seen yet', shown.complaint || 'The map fills in around the bots.')
  const legend = ['bot', 'player', 'path', 'claim'].map((kind) => h('li', h(`i.${kind}`), kind))
  return card(
    'Map',
    h('div.map', canvas, shown.world ? controls : blank),
    !bot && [worldChoice(), h('ul.legend', legend)],
  )
}

function worlds() {
  return [...new Set(scene.bots.map(({ world }) => world))]
}

/** @param {string} world */
function dimensionOf(world) {
  return scene.bots.find((bot) => bot.world === world)?.position.dimension ?? 'overworld'
}

function worldChoice() {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  function onchange({ currentTarget }) {
    shown.chosenWorld = currentTarget.value
    follow('')
  }
  const options = worlds().map((world) =>
    h('option', { key: world, value: world, selected: world === shown.world }, spaced(dimensionOf(world))),
  )
  return options.length > 1 && h('select', { 'aria-label': 'World', onchange }, options)
}

/** @param {string} bot */
function follow(bot) {
  Object.assign(shown, { bot, isFollowing: true })
  if (scene.bots.length > 0) camera = UNFRAMED
  requestAnimationFrame(draw)
}

/** @param {(camera: import('./camera.js').Camera) => import('./camera.js').Camera} change */
function move(change) {
  if (camera === UNFRAMED) return
  camera = change(camera)
  shown.isFollowing = false
  draw()
}

function size() {
  return { width: canvas.clientWidth, height: canvas.clientHeight }
}

function draw() {
  if (!canvas.isConnected || canvas.clientWidth === 0) return
  const own = scene.bots.find(({ name }) => name === shown.bot)
  const world = own?.world ?? worlds().find((each) => each === shown.chosenWorld) ?? worlds()[0] ?? shown.world
  if (world !== shown.world) redraw()
  shown.world = world
  const others = scene.bots.filter((bot) => bot.world === world && bot !== own)
  const followed = (own ? [own] : others).map(({ position }) => position)
  if (shown.isFollowing) camera = framing(camera, followed, size())
  if (camera === UNFRAMED) return
  const players = scene.players.filter((player) => player.world === world)
  const here = claims.filter(({ target }) => !target.dimension || target.dimension === dimensionOf(world))
  drawMap(canvas, camera, size(), { world, bots: own ? [own, ...others] : others, players, claims: here })
}

/** @type {(x: number, y: number) => void} */
function openBotAt(x, y) {
  /** @param {Api.Figure} bot */
  function distance({ position }) {
    const [left, top] = onScreen(camera, size(), position.x, position.z)
    return Math.hypot(left - x, top - y)
  }
  const [nearest] = scene.bots.filter(({ world }) => world === shown.world).sort((a, b) => distance(a) - distance(b))
  if (nearest && distance(nearest) < PICK_PIXELS) location.hash = `#/swarm/${nearest.name}`
}

/**
 * The bots of a runtime that is slow to answer stay where they were.
 * @type {(old: Api.Map, fresh: Api.Map) => Api.Map}
 */
function merged(old, fresh) {
  if (!fresh.is_partial) return fresh
  const bots = new Map([...old.bots, ...fresh.bots].map((bot) => [bot.name, bot]))
  return { ...fresh, bots: [...bots.values()], players: fresh.players.filter(({ name }) => !bots.has(name)) }
}

async function keepCharting() {
  const began = performance.now()
  if (!canvas.isConnected || document.hidden) return void setTimeout(keepCharting, 2 * CATCH_UP_MS)
  const before = JSON.stringify([shown, worlds()])
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS)
    scene = merged(scene, await ask('GET /v1/map', { params: { after: scene.cursor }, signal }))
    scene.tiles.forEach(addTile)
    shown.complaint = ''
  } catch (error) {
    shown.complaint = sentenceOf(error)
  }
  shown.hasLooked = true
  draw()
  if (JSON.stringify([shown, worlds()]) !== before) redraw()
  const isBehind = scene.has_more && !shown.complaint
  setTimeout(keepCharting, isBehind ? CATCH_UP_MS : Math.max(REST_MS, 3 * (performance.now() - began)))
}

followGestures(canvas, move, openBotAt)
new ResizeObserver(draw).observe(canvas)
keepCharting()
