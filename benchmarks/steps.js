// How long each kind of step takes a bot's body on the hills, without any service.
//
//     node benchmarks/steps.js [SEED [SCENE...]]

const { execFileSync } = require('node:child_process')
const { setTimeout: delay } = require('node:timers/promises')
const { Bridge, VERSION } = require('../tests/body/bridge')
const { startPracticeWorld } = require('../tests/world/harness')

const STEP_MS = 420_000
const LOGS = ['oak', 'birch', 'spruce', 'acacia', 'jungle'].map((wood) => `${wood}_log`)
const PICKAXE = [Array(3).fill('cobblestone'), [null, 'stick', null], [null, 'stick', null]]
const SCENE_SPACING = 12
const SCATTER_MS = 5000

const [seed = '1', ...chosen] = process.argv.slice(2)
const bridge = new Bridge()
let world

const gameTime = async () => Number(/\d+/.exec(await world.rcon('time query gametime')))
const positionOf = (bot) => bridge.senses[bot].position

async function timed(label, count, act) {
  const [start, tick] = [performance.now(), await gameTime()]
  const { status, text } = await act()
  const seconds = (performance.now() - start) / 1000
  const rate = ((await gameTime()) - tick) / seconds
  const each = count > 1 ? `, ${(seconds / count).toFixed(2)} s each of ${count}` : ''
  console.log(`seed ${seed}: ${label}: ${seconds.toFixed(1)} s${each} (${rate.toFixed(0)} ticks/s) ${status}: ${text}`)
}

const act = (bot, skill, args) => bridge.act(bot, skill, { ...args, needed: ['cobblestone'] }, STEP_MS)
const step = (label, count, bot, skill, args) => timed(label, count, () => act(bot, skill, args))

/** Digs to the vein that lies nearest to a place `depth` below the bot and 10 blocks to one side. */
async function mineAt(bot, depth, block, item, side = 1) {
  const { x, y, z } = positionOf(bot)
  const near = { x: x + 10 * side, y: y - depth, z }
  await step(`first ${item}, ${depth} down`, 1, bot, 'collect', { blocks: [block], item, count: 1, near })
  await step(`more ${item}`, 3, bot, 'collect', { blocks: [block], item, count: 3 })
}

function handOver(label, giver, catcher, items) {
  const [from, to] = [positionOf(giver), positionOf(catcher)]
  const way = `${Math.round(to.y - from.y)} up and ${Math.round(Math.hypot(from.x - to.x, from.z - to.z))} across`
  return timed(`${label}, ${way}`, 1, async () => {
    const catching = act(catcher, 'receive', { player: giver, items })
    const given = await act(giver, 'give', { player: catcher, items })
    return given.status === 'done' ? catching : given
  })
}

/** Each is handed a function that joins a bot with the given items. */
const SCENES = {
  async wood(join) {
    const [bot, other] = [
      await join('Woody', { cobblestone: 3, stick: 3, crafting_table: 1 }),
      await join('Waiter', {}),
    ]
    await step('logs by hand', 12, bot, 'collect', { blocks: LOGS, count: 12 })
    await step('place', 1, bot, 'place', { item: 'crafting_table' })
    await step('craft', 1, bot, 'craft', { item: 'stone_pickaxe', grid: PICKAXE, runs: 1, count: 1 })
    await handOver('give', bot, other, { stone_pickaxe: 1 })
    await handOver('give again', bot, other, { stick: 1 })
  },
  async stone(join) {
    const bot = await join('Stony', { wooden_pickaxe: 1 })
    const job = { blocks: ['stone'], item: 'cobblestone' }
    await step('first cobblestone, wooden pickaxe', 3, bot, 'collect', { ...job, count: 3 })
    await world.rcon(`give ${bot} stone_pickaxe`)
    await step('cobblestone, stone pickaxe', 64, bot, 'collect', { ...job, count: 64 })
  },
  async iron(join) {
    const [bot, other] = [await join('Irony', { stone_pickaxe: 2, furnace: 1 }), await join('Topside', { stick: 1 })]
    await mineAt(bot, 30, 'iron_ore', 'raw_iron')
    await step('place in a mine', 1, bot, 'place', { item: 'furnace' })
    await handOver('give to the surface', bot, other, { raw_iron: 2 })
  },
  async shafts(join) {
    const bots = [await join('East', { stone_pickaxe: 2 }), await join('West', { stone_pickaxe: 2 })]
    const bare = await join('Bare', { stick: 1 })
    await Promise.all(bots.map((bot, index) => mineAt(bot, 30, 'iron_ore', 'raw_iron', index ? -1 : 1)))
    await handOver('give between shafts', ...bots, { raw_iron: 2 })
    await handOver('give to a miner, without a pickaxe', bare, bots[1], { stick: 1 })
  },
  async herds(join) {
    const bot = await join('Hunter', {})
    for (const [animal, item] of Object.entries({ rabbit: 'rabbit', chicken: 'chicken', cow: 'beef' })) {
      const { x, y, z } = positionOf(bot)
      for (let count = 0; count < 3; count++) await world.rcon(`summon ${animal} ${x} ${y} ${z}`)
      await delay(SCATTER_MS)
      await step(`${item} by hand`, 2, bot, 'hunt', { animal, item, count: 2, near: positionOf(bot) })
    }
  },
  async diamond(join) {
    const bot = await join('Deep', { stone_pickaxe: 1, iron_pickaxe: 1 })
    await mineAt(bot, 100, 'deepslate_diamond_ore', 'diamond')
    await step(`to the surface from y = ${Math.round(positionOf(bot).y)}`, 1, bot, 'surface', {})
  },
}

async function main() {
  const script = `import json, minehive_game.data as data; print(json.dumps(data.load("${VERSION}").materials))`
  const materials = JSON.parse(execFileSync(process.env.MINEHIVE_PYTHON || 'python', ['-c', script]))
  world = await startPracticeWorld({ seed })
  await world.rcon('gamerule doMobSpawning false')
  const play = (name, index) =>
    SCENES[name](async (bot, items) => {
      const login = await bridge.join(bot, world, { materials })
      if (login.kind !== 'spawned') throw new Error(`${bot} could not join: ${login.detail}`)
      for (const [item, count] of Object.entries(items)) await world.rcon(`give ${bot} ${item} ${count}`)
      await act(bot, 'moveAway', { distance: SCENE_SPACING * index + 1 })
      return bot
    })
  try {
    await Promise.all((chosen.length > 0 ? chosen : Object.keys(SCENES)).map(play))
  } finally {
    await world.stop()
  }
  process.exit()
}

main()
