// The shape of a portal, as vanilla's PortalShape has it.

const { Vec3 } = require('vec3')
const { AIR, blockState } = require('../terrain/block-states')
const { blocksBetween } = require('../terrain/terrain')

/**
 * @typedef {'x' | 'z'} Axis
 * @typedef {{corner: Vec3, axis: Axis, width: number, height: number}} Opening its lowest corner, and its size
 */

const PORTAL = 'nether_portal'
const [NARROWEST, LOWEST, LARGEST] = [2, 3, 21]
const UP = new Vec3(0, 1, 0)
const ALONG = { x: new Vec3(1, 0, 0), z: new Vec3(0, 0, 1) }

/** @param {BlockState} block */
const isOpen = ({ isAir, name }) => isAir || name === PORTAL || name === 'fire' || name === 'soul_fire'

/** @type {(portal: BlockState) => Axis} */
const axisOf = ({ properties }) => (properties.axis === 'z' ? 'z' : 'x')

/** @type {(opening: Opening) => Vec3[]} */
const cellsOf = ({ corner, axis, width, height }) => [
  ...blocksBetween(corner, corner.plus(ALONG[axis].scaled(width - 1)).offset(0, height - 1, 0)),
]

/** @type {(terrain: Terrain, start: Vec3, axis: Axis, belongs: (block: BlockState) => boolean) => Opening} */
function extentAround(terrain, start, axis, belongs) {
  /** @type {(from: Vec3, step: Vec3) => number} */
  function run(from, step) {
    let steps = 0
    while (steps < LARGEST && belongs(terrain.blockAt(from.plus(step.scaled(steps + 1))))) steps++
    return steps
  }
  const foot = start.offset(0, -run(start, UP.scaled(-1)), 0)
  const corner = foot.minus(ALONG[axis].scaled(run(foot, ALONG[axis].scaled(-1))))
  return { corner, axis, width: run(corner, ALONG[axis]) + 1, height: run(corner, UP) + 1 }
}

/** @type {(terrain: Terrain, start: Vec3, axis: Axis) => Opening | null} The frame needs no corners. */
function framedOpening(terrain, start, axis) {
  const opening = extentAround(terrain, start, axis, isOpen)
  const { width, height } = opening
  if (width < NARROWEST || height < LOWEST || Math.max(width, height) > LARGEST) return null
  const cells = cellsOf(opening)
  const inside = new Set(cells.map(String))
  const steps = [UP, ALONG[axis]].flatMap((step) => [step, step.scaled(-1)])
  const rim = cells.flatMap((cell) => steps.map((step) => cell.plus(step))).filter((cell) => !inside.has(String(cell)))
  const isWhole = rim.every((cell) => terrain.blockAt(cell).name === 'obsidian')
  return isWhole && cells.every((cell) => isOpen(terrain.blockAt(cell))) ? opening : null
}

/** @type {(terrain: Terrain, block: Vec3) => Opening} the sheet that a portal's block is part of */
function sheetAt(terrain, block) {
  const state = terrain.blockAt(block)
  return extentAround(terrain, block, axisOf(state), (other) => other === state)
}

/** @type {(terrain: Terrain, opening: Opening) => void} */
function fillOpening(terrain, opening) {
  for (const cell of cellsOf(opening)) terrain.setBlock(cell, blockState(PORTAL, { axis: opening.axis }))
}

/** @type {(terrain: Terrain, fire: Vec3) => void} if the fire stands in a frame */
function light(terrain, fire) {
  const opening = framedOpening(terrain, fire, 'x') ?? framedOpening(terrain, fire, 'z')
  if (opening && cellsOf(opening).every((cell) => terrain.blockAt(cell).name !== PORTAL)) fillOpening(terrain, opening)
}

/** @type {(terrain: Terrain, changed: Vec3) => void} A portal goes out when a block in its plane leaves it unwhole. */
function putOutBeside(terrain, changed) {
  for (const step of [UP, ALONG.x, ALONG.z].flatMap((one) => [one, one.scaled(-1)])) {
    const cell = changed.plus(step)
    const block = terrain.blockAt(cell)
    if (block.name !== PORTAL || (step.y === 0 && step[axisOf(block)] === 0)) continue
    const opening = framedOpening(terrain, cell, axisOf(block))
    if (!opening || cellsOf(opening).some((one) => terrain.blockAt(one).name !== PORTAL)) terrain.setBlock(cell, AIR)
  }
}

module.exports = { PORTAL, ALONG, axisOf, sheetAt, fillOpening, light, putOutBeside }
