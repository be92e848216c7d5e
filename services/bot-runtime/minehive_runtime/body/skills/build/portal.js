// Putting up a portal: the smallest frame, standing on the ground.

const { Vec3 } = require('vec3')
const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { breakBlock } = require('../../hands/digging')
const { setAgainstAny } = require('../../hands/set-block')
const { nearest, within } = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { settle, travel } = require('../../motion/travel')
const { isEmpty, surplus, tally } = require('../../world/items/inventory')
const { isOccupied } = require('../../world/players')
const { isPortal } = require('../../world/portals/sheets')
const { Daylight } = require('../../world/terrain/daylight')
const { findNearest } = require('../../world/terrain/scan')
const { feetIn } = require('../../world/terrain/sight')
const { SIDES } = require('../../world/terrain/terrain')
const { LIGHTER, lightPortal } = require('../go/crossing')
const { climbToSurface } = require('../go/shafts')

const [ALONG, UP] = [
  [-1, 0, 1, 2],
  [0, 1, 2, 3, 4],
]
/** A portal hums, and lets piglins out. */
const FROM_BUILDINGS = 6
const NEAR_BLOCKS = 8
const SITE_SECONDS = 60
const MAKE_WAY_MS = 10_000

/** @typedef {{feet: Point, dx: number, dz: number}} PortalSite where the builder stands, and the way that it faces */

/** @type {(site: PortalSite, along: number, up: number, ahead?: number) => Vec3} */
const cellOf = ({ feet, dx, dz }, along, up, ahead = 1) =>
  new Vec3(feet.x + dx * ahead + dz * along, feet.y + up, feet.z + dz * ahead + dx * along)

/** @type {(site: PortalSite) => {cell: Vec3, name: string}[]} in an order in which each has one to be put against */
const frameOf = (site) =>
  UP.flatMap((up) =>
    ALONG.flatMap((along) => {
      const edges = Number(along === -1 || along === 2) + Number(up === 0 || up === 4)
      return edges > 0 ? { cell: cellOf(site, along, up), name: edges === 2 ? 'cobblestone' : 'obsidian' } : []
    }),
  )

/** @type {(terrain: Terrain, site: PortalSite) => boolean} with natural ground under the frame, and room on both sides */
function isLevelAndClear(terrain, site) {
  /** @type {(along: number, ahead: number, height: number) => boolean} */
  function isFree(along, ahead, height) {
    const { x, y, z } = cellOf(site, along, 0, ahead)
    const ground = terrain.at(x, y - 1, z)
    const isEmptyAt = (/** @type {number} */ up) => terrain.at(x, y + up, z).air || terrain.at(x, y + up, z).plant
    return ground.ground && ground.top === 1 && UP.slice(0, height).every(isEmptyAt)
  }
  const hasDoorsteps = [0, 1].every((along) => isFree(along, 0, 3) && isFree(along, 2, 3))
  return hasDoorsteps && ALONG.every((along) => isFree(along, 1, UP.length))
}

/** @type {(task: Task) => Promise<PortalSite>} */
async function goToSite(task) {
  const { body, terrain } = task
  const policy = new Policy(task)
  const daylight = body.locator.dimension === 'overworld' ? new Daylight(terrain) : null
  const wants = (/** @type {State} */ { fitting, worked }) => fitting === 'home' || worked
  const fittings = await findNearest(task, { wants, radius: 64, limit: 1024 })
  /** @type {string | null} */
  let obstacle = null
  /** @param {PortalSite} site */
  function suits(site) {
    if (!isLevelAndClear(terrain, site) || (daylight && !daylight.reaches(site.feet))) return false
    const middle = cellOf(site, 0, 1)
    if (fittings.some((block) => feetIn(block).distanceTo(middle) < FROM_BUILDINGS)) return false
    const cells = UP.flatMap((up) => ALONG.map((along) => cellOf(site, along, up)))
    const rule = cells
      .map((cell) => body.rules.againstChanging(cell) ?? body.portals.againstEntering(cell))
      .find(Boolean)
    obstacle ??= rule ?? null
    return !rule && cells.every((cell) => policy.mayLeaveBlockIn(cell) && !policy.buildings.covers(cell))
  }
  /** @param {Point} feet */
  const siteAt = ({ x, y, z }) => SIDES.map(([dx, dz]) => ({ feet: { x, y, z }, dx, dz })).find(suits)
  const trip = await travel(
    task,
    nearest((feet) => siteAt(feet) !== undefined),
    { detourSeconds: SITE_SECONDS },
  )
  const site = trip === 'arrived' && siteAt(await settle(task))
  if (site) return site
  if (obstacle) throw new Failure('not_allowed', `Found no place for a portal: one nearby ${obstacle}.`)
  throw new Failure('no_room', 'There is no free, level ground of 4 by 3 blocks nearby to build a portal on.')
}

/** @type {(task: Task, site: PortalSite) => Promise<void>} */
async function putUpFrame(task, site) {
  const { bot, terrain } = task
  for (const cell of UP.flatMap((up) => ALONG.map((along) => cellOf(site, along, up))))
    if (terrain.atPoint(cell).plant) await breakBlock(task, cell)
  for (const { cell, name } of frameOf(site)) {
    if (terrain.atPoint(cell).name === name) continue
    if (!(await task.until(() => !isOccupied(bot, cell), MAKE_WAY_MS)))
      throw new Failure('no_room', `A player stands at ${spot(cell)}, in the way of the portal.`)
    if (task.body.rules.againstChanging(cell) || !(await setAgainstAny(task, name, cell)))
      throw new Failure('refused', `The ${name} of the portal could not be placed at ${spot(cell)}.`)
  }
}

/** @type {Skill<'buildPortal', {site: PortalSite}>} */
async function buildPortal(task, { near, site }) {
  const { body, terrain } = task
  task.report(
    () => ({}),
    () => ({ site }),
  )
  const whole = frameOf(site ?? { feet: new Vec3(0, 0, 0), dx: 1, dz: 0 })
  const left = site ? whole.filter(({ cell, name }) => terrain.atPoint(cell).name !== name) : whole
  const needed = { ...tally(left.map(({ name }) => ({ name, count: 1 }))), [LIGHTER]: 1 }
  for (const item in needed) task.keep.add(item)
  const lacking = surplus(needed, await body.windows.confirm(task))
  if (!isEmpty(lacking)) throw new Failure('missing_items', `A portal takes ${amounts(lacking)} more than the bot has.`)
  if (!site) {
    if (near) await travel(task, within(feetIn(near), NEAR_BLOCKS))
    if (body.locator.dimension === 'overworld') await climbToSurface(task)
    site = await goToSite(task)
  }
  if ((await travel(task, within(feetIn(site.feet), 0))) !== 'arrived')
    throw new Failure('no_path', `There is no way back to the portal's frame at ${spot(site.feet)}.`)
  await putUpFrame(task, site)
  const portal = cellOf(site, 0, 1)
  if (!isPortal(terrain, portal) && !(await lightPortal(task, portal)))
    throw new Failure(
      'refused',
      `The frame at ${spot(portal)} stands, but does not light. The server may not allow portals.`,
    )
  body.portals.note([portal])
  task.report(() => ({ portal: { ...portal } }))
  return `Built and lit a portal at ${spot(portal)}.`
}

module.exports = { skills: { buildPortal } }
