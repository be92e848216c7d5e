// Parties at a spawner of blazes, on a virtual clock: node benchmarks/blazes.js [OPTIONS]
// Bodies and world share this process. There are no modes, but for stepping out of fire.

const { runClock } = require('./virtual-clock')

const { execFileSync } = require('node:child_process')
const { setTimeout: delay } = require('node:timers/promises')
const { parseArgs } = require('node:util')
const { Vec3 } = require('vec3')
const { Bridge, VERSION, eventually } = require('../tests/body/bridge')
const { runConsoleCommand } = require('../world/minehive_world/commands')
const { NETHER } = require('../world/minehive_world/dimensions')
const { hostWorld } = require('../world/minehive_world/host')
const { Caverns } = require('../world/minehive_world/terrain/nether/caverns')
const { fortressAround, spawnersOf } = require('../world/minehive_world/terrain/nether/fortress')
const { randomFor } = require('../world/minehive_world/terrain/random')
const { World } = require('../world/minehive_world/world')

const KIT = 'stone_axe shield iron_chestplate iron_leggings stone_pickaxe:2 cobblestone:16 cooked_beef:4'
const GROUND = /^(netherrack|blackstone|basalt|soul_s\w+|\w+_nylium)$/
const [SCOUTED, FORTRESS_SPACING] = [36, 256]
const LIMIT_MS = 600_000
const AFTERMATH_MS = 5000
const { values: options } = parseArgs({
  options: {
    save: { type: 'string' },
    spawner: { type: 'string', multiple: true },
    from: { type: 'string' },
    seed: { type: 'string', default: '1' },
    bots: { type: 'string', default: '2' },
    rods: { type: 'string', default: '4' },
    rounds: { type: 'string', default: '10' },
    difficulty: { type: 'string', default: 'normal' },
    kit: { type: 'string', default: KIT },
    blows: { type: 'boolean' },
  },
})

/** @param {string} text */
const pointOf = (text) => new Vec3(...text.split(',').map(Number))

/** @param {number} round each of those that were named in turn, or else a new generated fortress's */
function spawnerFor(round) {
  if (options.spawner) return pointOf(options.spawner[round % options.spawner.length])
  return spawnersOf(fortressAround(options.seed, new Caverns(options.seed), round * FORTRESS_SPACING, 0))[round % 2]
}

/** On natural ground, about where a scout stops. */
function startNear(terrain, spawner, random) {
  for (;;) {
    const [angle, up] = [random() * 2 * Math.PI, (random() - 0.5) * SCOUTED]
    const cell = spawner.offset(SCOUTED * Math.cos(angle), up, SCOUTED * Math.sin(angle)).floor()
    const [ground, feet, head] = [-1, 0, 1].map((dy) => terrain.blockAt(cell.offset(0, dy, 0)))
    if (GROUND.test(ground.name) && feet.isAir && head.isAir) return cell
  }
}

async function openWorld() {
  const dump = `import json, minehive_game.data as data; print(json.dumps(data.load("${VERSION}").export()))`
  const rules = JSON.parse(execFileSync(process.env.MINEHIVE_PYTHON || 'python', ['-c', dump], { maxBuffer: 2 ** 28 }))
  const origin = options.save && { folder: options.save, spawn: null }
  const world = new World({ seed: options.seed, flat: !origin, origin, age: 0, operators: [], items: [] }, rules, null)
  const port = await hostWorld(world, { host: '127.0.0.1', port: 0, lagMs: 0 })
  return { world, nether: world.enter(NETHER), address: { host: '127.0.0.1', port } }
}

/** As the runtime does, it takes the skill up again after the bot has stepped out of fire. */
async function besiege(bridge, bot, job) {
  for (let args = job; ; ) {
    const act = bridge.act(bot, 'besiege', args, LIMIT_MS)
    const watch = setInterval(() => {
      if (bridge.senses[bot].hazard || bridge.senses[bot].death) bridge.send({ op: 'cancel', bot, id: act.id })
    }, 50)
    const result = await act.finally(() => clearInterval(watch))
    if (result.status !== 'interrupted' || bridge.senses[bot].death) return result
    await bridge.act(bot, 'escape')
    args = { ...args, ...result.data.rest }
  }
}

async function playRound({ world, nether, address }, bridge, round) {
  const run = (line) => runConsoleCommand(world, line)
  const names = Array.from({ length: Number(options.bots) }, (_, number) => `Bot${round}_${number}`)
  const spawner = spawnerFor(round)
  const from = options.from
    ? pointOf(options.from)
    : startNear(nether.terrain, spawner, randomFor(options.seed, 'start', round))
  const changed = new Map()
  const noteBlock = (position, old) => changed.has(`${position}`) || changed.set(`${position}`, { position, old })
  const [began, dead] = [performance.now(), new Set()]
  let lowest = 20
  function noteBlow(victim) {
    if (victim.kind !== 'player') return
    const seconds = ((performance.now() - began) / 1000).toFixed(1)
    const blazes = [...nether.mobs].filter((mob) => mob.target === victim).length
    const facts = [
      victim.name,
      victim.lastHit.type,
      victim.health.toFixed(0),
      victim.using?.name,
      victim.position.floored(),
    ]
    if (options.blows) console.log(`  ${seconds} ${facts.join(' ')}, ${blazes} after it`)
    lowest = Math.min(lowest, victim.health)
    if (victim.health === 0) dead.add(victim.name)
  }
  nether.on('block', noteBlock).on('hurt', noteBlow)
  for (const bot of names) {
    await bridge.join(bot, address)
    await run(`execute in the_nether run tp ${bot} ${from.x} ${from.y} ${from.z}`)
    for (const item of options.kit.split(' ')) await run(`give ${bot} ${item.replace(':', ' ')}`)
  }
  await eventually(() => names.every((bot) => bridge.senses[bot].position?.dimension === 'the_nether'))
  await delay(2000)
  const job = { item: 'blaze_rod', count: Math.ceil(options.rods / names.length), spawner: { ...spawner } }
  const results = await Promise.all(names.map((bot) => besiege(bridge, bot, job)))
  const seconds = (performance.now() - began) / 1000
  await delay(AFTERMATH_MS)

  const stacks = world.everyone.flatMap(({ inventory }) => inventory.slots.filter(Boolean))
  const held = (item) => stacks.reduce((sum, { name, count }) => sum + (name === item ? count : 0), 0)
  const isWall = ({ position, old }) => old.isAir && nether.terrain.blockAt(position).fullCube
  const isMet = held('blaze_rod') >= options.rods && dead.size === 0
  console.log(
    `From ${from} to ${spawner}: ${isMet ? 'met' : 'NOT MET'} after ${seconds.toFixed(0)} s: ${held('blaze_rod')} rods, ${dead.size} dead, ` +
      `lowest health ${lowest.toFixed(0)}, ${held('shield')} shields and ${held('cooked_beef')} meals left, ` +
      `${[...changed.values()].filter(isWall).length} blocks left standing.`,
    ...new Set(results.filter(({ status }) => status !== 'done').map(({ text }) => text)),
  )
  bridge.leave(...names)
  await eventually(() => world.everyone.length === 0)
  nether.off('block', noteBlock).off('hurt', noteBlow)
  await run('kill @e')
  for (const { position, old } of changed.values()) nether.terrain.setBlock(position, old)
  return isMet
}

async function main() {
  const [stage, bridge] = [await openWorld(), new Bridge()]
  for (const line of [`difficulty ${options.difficulty}`, 'gamerule doMobSpawning false'])
    await runConsoleCommand(stage.world, line)
  let met = 0
  for (let round = 0; round < options.rounds; round++) met += await playRound(stage, bridge, round)
  console.log(`${met} of ${options.rounds} met`)
  process.exit()
}

runClock()
main()
