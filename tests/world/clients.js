// Plain mineflayer clients, and ways to wait for what a server does.

const assert = require('node:assert/strict')
const { execFileSync } = require('node:child_process')
const { EventEmitter, once } = require('node:events')
const { after, afterEach, before, describe, test } = require('node:test')
const { setTimeout: sleep } = require('node:timers/promises')
const mineflayer = require('mineflayer')
const { Vec3 } = require('vec3')
const { sendTickEnds } = require('../../services/bot-runtime/minehive_runtime/body/client/mends/tick-end')
const { startWorld } = require('./harness')

const PATIENCE_MS = 30_000

/** Waits until `check` gives something truthy, and returns that. */
async function until(check) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
    const value = await check()
    if (value) return value
  }
  throw new Error(`Never came true: ${check}`)
}

async function join({ host, port }, username) {
  const bot = mineflayer.createBot({ host, port, username, version: '1.21.4', logErrors: false })
  bot.loadPlugin(sendTickEnds)
  bot.received = []
  bot._client.on('packet', (fields, { name }) => name !== 'map_chunk' && bot.received.push({ name, fields }))
  await once(bot, 'spawn', { signal: AbortSignal.timeout(PATIENCE_MS) })
  return bot
}

const received = (bot, name) => bot.received.filter((packet) => packet.name === name).map(({ fields }) => fields)

const kickKey = async (bot) => (await until(() => received(bot, 'kick_disconnect')[0])).reason.value.translate.value

const droppedItems = (bot) => Object.values(bot.entities).filter((entity) => entity.name === 'item')

/** Sends a click as a raw packet. Its stale state id asks for the window's full contents. */
function click(bot, slot, mouseButton = 0, mode = 0, windowId = (bot.currentWindow ?? bot.inventory).id) {
  const cursorItem = { itemCount: 0 }
  bot._client.write('window_click', { windowId, stateId: -1, slot, mouseButton, mode, changedSlots: [], cursorItem })
}

let lastSequence = 1000

/** Sends a packet that the server acknowledges, and waits for that. */
async function acknowledged(bot, name, fields) {
  const sequence = ++lastSequence
  bot._client.write(name, { ...fields, sequence })
  await until(() => received(bot, 'acknowledge_player_digging').some(({ sequenceId }) => sequenceId >= sequence))
}

/** Waits until the server has handled all that the bot has sent, and the bot all that the server sent before. */
const settled = (bot) => acknowledged(bot, 'block_dig', { status: 1, location: bot.entity.position.floored(), face: 1 })

/** A patch of a flat world, centred in the chunk whose low corner is at x = `originX()`, z = 0. */
function patchOf(world, originX) {
  const bots = []
  const scene = {
    get world() {
      return world()
    },
    rcon: (command) => scene.world.rcon(command),
    /** A block of this patch, measured from the feet of a player at its centre. */
    block: (x, y, z) => new Vec3(originX() + 8 + x, -60 + y, 8 + z),
    at: (x, y, z) => scene.block(x, y, z).toArray().join(' '),
    isBlock: async (where, name) => (await scene.rcon(`execute if block ${where} ${name}`)) === 'Test passed',
    count: async (bot, item) =>
      Number(/Found (\d+)/.exec(await scene.rcon(`clear ${bot.username} ${item} 0`))?.[1] ?? 0),
    /** A number in the data of a player, or of the entity that a selector names. */
    read: async (who, path) =>
      Number.parseFloat((await scene.rcon(`data get entity ${who.username ?? who} ${path}`)).split('data: ')[1]),

    async join(name, x = 0, z = 0) {
      const bot = await join(scene.world, name)
      bots.push(bot)
      for (const command of [`clear ${name}`, `deop ${name}`, `gamemode survival ${name}`]) await scene.rcon(command)
      await scene.move(bot, x, z)
      return bot
    },
    async move(bot, x, z) {
      await scene.rcon(`tp ${bot.username} ${scene.at(x, 0, z)} 0 0`)
      await until(() => bot.entity.position.floored().equals(scene.block(x, 0, z)) && bot.entity.onGround)
      await until(async () => (await scene.rcon(`data get entity ${bot.username} OnGround`)).endsWith('1b'))
    },
    async give(bot, ...stacks) {
      for (const stack of stacks) await scene.rcon(`give ${bot.username} ${stack}`)
      await settled(bot)
    },
    async put(bot, [x, y, z], name) {
      await scene.rcon(`setblock ${scene.at(x, y, z)} ${name}`)
      await settled(bot)
      return bot.blockAt(scene.block(x, y, z))
    },
    /** Summons a mob, and returns it as the bot sees it. */
    async summon(bot, type, [x, y, z], data = '{}') {
      const known = new Set(Object.values(bot.entities))
      await scene.rcon(`summon ${type} ${scene.at(x, y, z)} ${data}`.trim())
      return until(() => Object.values(bot.entities).find((entity) => entity.name === type && !known.has(entity)))
    },
    async dismiss() {
      for (const bot of bots.splice(0)) await scene.rcon(`kick ${bot.username}`)
    },
  }
  return scene
}

/** One flat world for a test file. Each test gets a cleared patch of its own, and its players leave afterwards. */
function useFlatWorld() {
  let world
  let patch = 0
  const scene = patchOf(
    () => world,
    () => patch * 32,
  )
  before(async () => {
    world = await startWorld({ flat: true })
  })
  afterEach(async () => {
    await scene.rcon('kill @e[type=item]')
    await scene.rcon(`fill ${scene.at(-8, 0, -8)} ${scene.at(8, 8, 8)} air`)
    await scene.dismiss()
    patch++
  })
  after(() => world.stop())
  return scene
}

/** Runs stories at once in one flat world. Each gets a patch out of the others' sight, and a player on it. */
function sideBySide(title, setUp, stories) {
  describe(title, { concurrency: 8 }, () => {
    let world
    before(async () => {
      world = await startWorld({ flat: true })
      for (const command of ['gamerule doMobSpawning false', ...setUp]) await world.rcon(command)
    })
    after(() => world.stop())
    for (const [i, [name, story]] of Object.entries(stories).entries()) {
      test(name, async (t) => {
        const scene = patchOf(
          () => world,
          () => (i + 1) * 192,
        )
        t.after(scene.dismiss)
        await story(scene, await scene.join(`Player${i}`))
      })
    }
  })
}

let rules

/** The world's rules without its network, for tests that need thousands of steps. */
function offlineWorld({ flat = true, folder = null } = {}) {
  // The world's chances come from Math.random. Seeded, a rule with a rare extreme passes or fails on every run.
  let state = 20260101
  Math.random = () => {
    state = (state * 48271) % 2147483647
    return state / 2147483647
  }
  const { World } = require('../../world/minehive_world/world')
  const { Player } = require('../../world/minehive_world/player')
  const python = process.env.MINEHIVE_PYTHON || 'python'
  rules ??= JSON.parse(execFileSync(python, ['-m', 'minehive_game', '1.21.4'], { maxBuffer: 2 ** 26 }))
  const world = new World(folder?.readLevel() ?? { seed: '0', flat, age: 0, operators: [], items: [] }, rules, folder)
  /** A player whose packets are encoded and then discarded. */
  function newPlayer(username, number, slots = []) {
    const uuid = `00000000-0000-3000-8000-${String(number).padStart(12, '0')}`
    const client = Object.assign(new EventEmitter(), {
      uuid,
      username,
      socket: { writableCorked: 1 },
      writeRaw() {},
      end() {},
    })
    const record = { position: [0.5, -60, 0.5], yaw: 0, pitch: 0, gameMode: 'survival', selected: 0, slots }
    return new Player(world, client, folder?.readPlayer(uuid) ?? record)
  }
  /** Empties the world, and adds one such player. */
  function onlyPlayer(slots = []) {
    const player = newPlayer('Al', 1, slots)
    if (!folder) for (const entities of [world.items, world.mobs]) entities.clear()
    world.players = new Set([player])
    return player
  }
  return { world, onlyPlayer, newPlayer }
}

/** An offline world with all of its plugins and one player, Al, whose time passes only when the test says so. */
function steppedWorld(commands = [], options = {}) {
  const { runConsoleCommand } = require('../../world/minehive_world/commands')
  const { PLUGINS } = require('../../world/minehive_world/host')
  const { world, onlyPlayer, newPlayer } = offlineWorld(options)
  const server = Object.assign(new EventEmitter(), { _server: new EventEmitter() })
  for (const install of PLUGINS) install(world, server)
  const al = onlyPlayer()
  world.emit('join', al)
  const send = (name, fields = {}) => al.client.emit(name, fields)
  send('player_loaded')
  const run = (line) => runConsoleCommand(world, line)
  for (const line of ['gamerule doMobSpawning false', ...commands]) assert.doesNotMatch(run(line), /HERE|error/)
  function pass(ticks) {
    for (let tick = 0; tick < ticks; tick++) {
      world.age++
      world.emit('tick')
      world.emit('flush')
      for (const { client } of world.players) client.emit('keep_alive', {})
    }
  }
  /** Passes time until a check holds, and returns how many ticks that took. */
  function ticksUntil(check, most = 5000) {
    let ticks = 0
    for (; !check(); ticks++) {
      assert.ok(ticks < most, `Never came true: ${check}`)
      pass(1)
    }
    return ticks
  }
  const isBlock = (where, block) => run(`execute if block ${where} ${block}`) === 'Test passed'
  function addPlayer(name) {
    const player = newPlayer(name, world.players.size + 1)
    world.players.add(player)
    world.emit('join', player)
    player.client.emit('player_loaded', {})
    return player
  }
  /** Right-clicks a face of a block; 1 is its top. */
  function clickOn([x, y, z], direction = 1, player = al) {
    player.client.emit('teleport_confirm', { teleportId: player.awaitedTeleport })
    const cursor = { cursorX: 0.5, cursorY: 0.5, cursorZ: 0.5 }
    player.client.emit('block_place', { location: { x, y, z }, direction, hand: 0, sequence: 0, ...cursor })
  }
  return { world, al, send, run, pass, ticksUntil, isBlock, addPlayer, clickOn }
}

module.exports = {
  until,
  join,
  received,
  kickKey,
  droppedItems,
  click,
  acknowledged,
  settled,
  useFlatWorld,
  sideBySide,
  offlineWorld,
  steppedWorld,
}
