const { Failure } = require('../core/task')
const { spot } = require('../core/words')
const { isClear, stride } = require('../motion/footwork')
const { travel } = require('../motion/travel')
const { awayFrom } = require('../skills/fight/retreat')
const { Vec3 } = require('vec3')

const SHOVE_TICKS = 8
const FREE_BLOCKS = 1
const DETOUR_SECONDS = 120
/** From the feet to the ground that a jump may come down on, and trample. */
const AROUND = [-2, -1, 0, 1, 2].flatMap((x, _, steps) => steps.map((z) => new Vec3(x, -0.5, z)))

/** @type {Skill<'unstick'>} */
async function unstick(task) {
  const { bot } = task
  const start = bot.entity.position.clone()
  const isFree = () => bot.entity.position.xzDistanceTo(start) > FREE_BLOCKS
  const { yaw } = bot.entity
  const isByFarmland = AROUND.some((step) => task.terrain.atPoint(start.plus(step)).name === 'farmland')
  for (const turn of [0.5, -0.5, 1, 0].map((part) => yaw + part * Math.PI)) {
    const way = new Vec3(-Math.sin(turn), 0, -Math.cos(turn))
    if (!isClear(task, way)) continue
    bot.look(turn, 0, true)
    let ticks = 0
    await task.eachTick(() => {
      stride(bot, way)
      bot.setControlState('jump', ticks === 0 && !isByFarmland)
      return isFree() || ++ticks > SHOVE_TICKS ? true : undefined
    })
    if (isFree()) return 'Worked free.'
  }
  const trip = await travel(task, awayFrom(task, [start], FREE_BLOCKS + 0.5), { detourSeconds: DETOUR_SECONDS })
  if (trip !== 'arrived') throw new Failure('stuck', `Stuck at ${spot(start)}, with no way out.`)
  return 'Found a way out.'
}

module.exports = { skills: { unstick } }
