// What it costs when eight bots of one process survey the land at once: node benchmarks/survey.js [SEED]

const { monitorEventLoopDelay } = require('node:perf_hooks')
const { setTimeout: delay } = require('node:timers/promises')
const { Bridge, eventually } = require('../tests/body/bridge')
const { startPracticeWorld } = require('../tests/world/harness')

const BOTS = Array.from({ length: 8 }, (_, number) => `Surveyor${number}`)
const ORES = ['coal', 'iron', 'diamond'].flatMap((ore) => [`${ore}_ore`, `deepslate_${ore}_ore`])
const BLOCKS = ['oak_log', 'birch_log', 'spruce_log', 'acacia_log', 'jungle_log', 'stone', 'deepslate', ...ORES]
const ROUNDS = 5
const RADIUS = 48
const SPACING = 16

async function measure(label, round) {
  await round()
  const loop = monitorEventLoopDelay({ resolution: 1 })
  loop.enable()
  const [start, cpu] = [performance.now(), process.cpuUsage()]
  for (let done = 0; done < ROUNDS; done++) await round()
  const { user, system } = process.cpuUsage(cpu)
  const [wall, busy] = [performance.now() - start, (user + system) / 1000].map((ms) => Math.round(ms / ROUNDS))
  console.log(
    `${label}: ${wall} ms a round, ${busy} ms of CPU, loop delay p99 ${Math.round(loop.percentile(99) / 1e6)} ms`,
  )
  loop.disable()
}

async function main(seed = '1') {
  const world = await startPracticeWorld({ seed })
  const bridge = new Bridge()
  await world.rcon('difficulty peaceful')
  for (const bot of BOTS) await bridge.join(bot, world)
  const survey = async (bot) => (await bridge.ask(bot, 'observe', { blocks: BLOCKS, radius: RADIUS })).data
  const surveyAll = () => Promise.all(BOTS.map(survey))
  const { x, z } = bridge.senses[BOTS[0]].position
  await world.rcon('gamerule fallDamage false')

  for (const spacing of [0, SPACING]) {
    for (const [number, bot] of BOTS.entries()) await world.rcon(`tp ${bot} ${x + number * spacing} 100 ${z}`)
    await eventually(async () => (await surveyAll()).every(({ reach, position }) => reach > 32 && position.y < 99))
    await delay(3000)
    await measure(`Eight bots ${spacing} blocks apart`, surveyAll)
  }
  await measure('Control, no survey', () => delay(250))
  const { deposits } = await survey(BOTS[0])
  for (const [block, found] of Map.groupBy(deposits, (deposit) => deposit.block)) {
    console.log(`${block}: ${found.length} deposits, ${found.reduce((sum, { count }) => sum + count, 0)} blocks`)
  }
  await world.stop()
}

main(process.argv[2]).then(() => process.exit())
