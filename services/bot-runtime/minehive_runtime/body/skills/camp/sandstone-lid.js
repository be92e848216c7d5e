// Sand falls, and sandstone needs a pickaxe. So in a desert a bot makes its lid.

const { Failure } = require('../../core/task')
const { nearest } = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { settle } = require('../../motion/travel')
const { Wilds } = require('../../world/structures/wilds')
const { SIDES } = require('../../world/terrain/terrain')
const { fetchDrops } = require('../gather/fetch-drops')
const { mine } = require('../gather/mining')
const { craftBatch } = require('../make/craft')
const { lightly, walkLightly } = require('../tidy/walking-lightly')

const GRID = [1, 2, 3, 4]
const MOST_DIGS = 8

/**
 * @type {(task: Task, sand: string) => (cell: Point) => Point | undefined} a block beside a cell whose loss leaves no
 *   pit: the edge of a dune, or else one of the surface
 */
function scrapings(task, sand) {
  const { body, terrain } = task
  const [policy, wilds] = [new Policy(task), new Wilds(body)]
  /** @param {Point} block */
  const isSpare = ({ x, y, z }) =>
    terrain.at(x, y, z).name === sand &&
    terrain.at(x, y + 1, z).air &&
    terrain.at(x, y - 1, z).floor &&
    policy.isSafeToBreak(x, y, z) &&
    body.marks.at({ x, y: y + 1, z })?.kind !== 'hole' &&
    !body.siblings.some(
      ({ memory }) => memory.burrow && Math.hypot(memory.burrow.lid.x - x, memory.burrow.lid.z - z) < 2,
    ) &&
    wilds.include({ x, y, z }) &&
    !policy.againstTaking({ x, y, z })
  return ({ x, y, z }) =>
    [y, y - 1].flatMap((y) => SIDES.map(([dx, dz]) => ({ x: x + dx, y, z: z + dz }))).find(isSpare)
}

/** @type {(task: TaskOf<'shelter'>, sand: string) => Promise<void>} */
async function makeLid(task, sand) {
  const { windows } = task.body
  const count = async () => (await windows.confirm(task))[sand] ?? 0
  const wanted = (await count()) + GRID.length
  for (let digs = 0; (await count()) < wanted; digs++) {
    const beside = scrapings(task, sand)
    const goal = nearest((cell) => beside(cell) !== undefined)
    const block = digs < MOST_DIGS && (await walkLightly(task, goal)) && beside(await settle(task))
    if (!block) throw new Failure('none_nearby', `There is too little ${sand} to make a lid of.`)
    const drops = await mine(task, block)
    await lightly(task, () => fetchDrops(task, drops ?? []))
  }
  const cells = GRID.map((slot) => ({ slot, name: sand }))
  await craftBatch(task, `${sand}stone`, cells, 1)
  await windows.tidy()
  await windows.confirm(task)
}

module.exports = { makeLid }
