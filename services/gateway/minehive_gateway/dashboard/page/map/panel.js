// The map with its controls. One canvas serves every view, so the land is fetched once.

import { ask, sentenceOf } from '../core/api.js'
import { h } from '../core/dom.js'
import { spaced } from '../core/format.js'
import { redraw } from '../core/frames.js'
import { notify } from '../core/orders.js'
import { iconButton } from '../views/icons.js'
import { card, empty } from '../views/widgets.js'
import { blockAt, framing, onScreen, zoomed } from './camera.js'
import { addCorner, boxAround, choice, choose } from './choice.js'
import { changeDraft, draft, draftBox } from './draft.js'
import { drawMap } from './drawing.js'
import { followGestures, ZOOM_STEP } from './gestures.js'
import { addTile, groundAt } from './land.js'
import { watchLandmarks } from './landmarks.js'

const REST_MS = 600
const CATCH_UP_MS = 100
const PATIENCE_MS = 20_000
const [BOT_PIXELS, CHEST_PIXELS] = [16, 9]
const LEGEND = ['bot', 'player', 'chest', 'site', 'protected', 'claim']
const UNFRAMED = { x: 0, z: 0, zoom: 0 }

const canvas = Object.assign(document.createElement('canvas'), { tabIndex: 0, role: 'application' })
canvas.ariaLabel = 'Map. The arrow keys move it, plus and minus zoom, and Enter chooses its middle.'

/** @type {Api.Map} */
let scene = { cursor: '', has_more: false, is_partial: false, tiles: [], bots: [], players: [] }
/** @type {import('./landmarks.js').Landmarks} */
let landmarks = { boxes: [], chests: [] }
let pointer = ''
let camera = UNFRAMED
const shown = { bot: '', world: '', chosenWorld: '', isFollowing: true, complaint: '', hasLooked: false }

/**
 * @param {string} bot the one to follow; nothing follows them all
 * @param {{above?: import('../core/dom.js').Child, below?: import('../core/dom.js').Child}} extras
 */
export function mapPanel(bot, { above, below } = {}) {
  if (bot !== shown.bot) follow(bot)
  const { boxes, chests } = watchLandmarks(shown.world, dimensionOf(shown.world))
  const latest = { boxes: [...boxes, ...chosenBoxes()], chests }
  if (JSON.stringify(latest) !== JSON.stringify(landmarks)) requestAnimationFrame(draw)
  landmarks = latest
  const zoom = (/** @type {number} */ factor) => () => move((from) => zoomed(from, factor))
  const controls = h(
    'div.zoom',
    iconButton('plus', 'Zoom in', zoom(ZOOM_STEP)),
    iconButton('minus', 'Zoom out', zoom(1 / ZOOM_STEP)),
    iconButton('fit', bot ? `Follow ${bot}` : 'Show all bots', () => follow(bot)),
  )
  const blank = shown.hasLooked && empty('Nothing seen yet', shown.complaint || 'The map fills in around the bots.')
  const legend = LEGEND.map((kind) => h('li', h(`i.${kind}`), kind))
  return card(
    'Map',
    [h('div.map', canvas, shown.world ? controls : blank), below],
    !bot && [worldChoice(), h('ul.legend', legend), above],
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
  const wanted = own ? [] : chosenBoxes().flatMap(({ low, high }) => [low, high])
  if (shown.isFollowing) camera = framing(camera, [...followed, ...wanted], size())
  if (camera === UNFRAMED) return
  const players = scene.players.filter((player) => player.world === world)
  drawMap(canvas, camera, size(), { world, bots: own ? [own, ...others] : others, players, pointer, ...landmarks })
}

/**
 * The free block above the ground.
 * @type {(left: number, top: number) => {x: number, y: number | undefined, z: number}}
 */
function spotAt(left, top) {
  const { x, z } = blockAt(camera, size(), left, top)
  const ground = groundAt(shown.world, x, z)
  return { x, y: ground === undefined ? undefined : ground + 1, z }
}

/** @type {(left: number, top: number) => void} */
function click(left, top) {
  if (camera === UNFRAMED) return
  /** @type {<T extends {position: Api.Position}>(things: T[], pixels: number, shift?: number) => T | undefined} */
  function nearest(things, pixels, shift = 0) {
    /** @param {{position: Api.Position}} thing */
    function distance({ position }) {
      const [x, y] = onScreen(camera, size(), position.x + shift, position.z + shift)
      return Math.hypot(x - left, y - top)
    }
    return things.filter((thing) => distance(thing) < pixels).sort((a, b) => distance(a) - distance(b))[0]
  }
  const isPlacing = !shown.bot && (draft || (choice.corners.length === 1 && !choice.chest))
  const chest = !isPlacing && !shown.bot && nearest(landmarks.chests, CHEST_PIXELS, 0.5)
  const bot =
    !isPlacing &&
    nearest(
      scene.bots.filter(({ world }) => world === shown.world),
      BOT_PIXELS,
    )
  const [{ x, y, z }, dimension] = [spotAt(left, top), dimensionOf(shown.world)]
  if (bot && !chest) location.hash = `#/swarm/${bot.name}`
  if (shown.bot || (bot && !chest)) return
  shown.isFollowing = false // the land must hold still for the next click
  if (chest) choose({ corners: [chest.position], chest, dimension })
  else if (y === undefined) notify('No bot has seen that place, so its height is not known.', true)
  else if (draft) changeDraft({ corner: { x, y, z }, dimension })
  else addCorner({ x, y, z }, dimension)
}

/** @param {[number, number]} [point] */
function hover(point) {
  const spot = point && camera !== UNFRAMED && spotAt(...point)
  const words = spot ? `x ${spot.x}  y ${spot.y ?? '?'}  z ${spot.z}` : ''
  if (words !== pointer) requestAnimationFrame(draw)
  pointer = words
}

/** @returns {import('./marks.js').Box[]} */
function chosenBoxes() {
  const dimension = draft ? draft.wishes.dimension : choice.dimension
  const box = draft ? draftBox() : choice.corners.length > 0 && boxAround(choice.corners)
  const isHere = !shown.bot && (dimension ?? 'overworld') === dimensionOf(shown.world)
  return box && isHere ? [{ kind: 'choice', ...box, label: draft?.name }] : []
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

followGestures(canvas, move, click, hover)
new ResizeObserver(draw).observe(canvas)
keepCharting()
