// A flat practice world in which every test gets a plot of its own, so that tests run side by side.

const assert = require('node:assert/strict')
const { after, before } = require('node:test')
const { startWorld } = require('../world/harness')
const { Bridge, eventually } = require('./bridge')

/** Where feet are in the flat world. Below lie grass, two of dirt and bedrock. */
const GROUND = -60
/** Further than a collecting bot looks. */
const PLOT_SPACING = 160

/** Positions are given from the plot's middle, with feet at y = 0. */
class Plot {
  #stage
  #x
  #z

  constructor(stage, number) {
    this.#stage = stage
    this.#x = (1 + (number % 6)) * PLOT_SPACING
    this.#z = Math.floor(number / 6) * PLOT_SPACING
    this.bots = []
  }

  at(x, y, z) {
    return { x: this.#x + x, y: GROUND + y, z: this.#z + z }
  }

  #words(cell) {
    return Object.values(this.at(...cell)).join(' ')
  }

  /** Joins a bot, stands it in the middle of a cell and gives it items. */
  async bot(name, cell = [0, 0, 0], items = {}, login = {}) {
    const { bridge, world } = this.#stage
    this.bots.push(name)
    assert.equal((await bridge.join(name, world, login)).kind, 'spawned')
    await this.move(name, cell)
    for (const [item, count] of Object.entries(items)) await world.rcon(`give ${name} ${item} ${count}`)
    await this.#stage.caughtUp(name)
    return name
  }

  async move(name, [x, y, z]) {
    const { bridge, world } = this.#stage
    const to = this.at(x + 0.5, y, z + 0.5)
    await world.rcon(`tp ${name} ${to.x} ${to.y} ${to.z}`)
    await eventually(() => distance(bridge.senses[name].position, to) < 1)
    // The flat world's bedrock is one layer, so its count shows that the chunks around have arrived.
    const radius = Math.hypot(23, y + 4)
    await eventually(async () => (await bridge.ask(name, 'nearby', { radius })).data.blocks.bedrock > 1300)
  }

  /** Fills a box, and waits until the plot's bots have been told. */
  async fill(from, to, block) {
    const reply = await this.#stage.world.rcon(`fill ${this.#words(from)} ${this.#words(to)} ${block}`)
    assert.match(reply, /filled/i)
    await Promise.all(this.bots.map((name) => this.#stage.caughtUp(name)))
  }

  set(cell, block) {
    return this.fill(cell, cell, block)
  }

  async tree(x, z, wood = 'oak') {
    await this.fill([x - 2, 3, z - 2], [x + 2, 4, z + 2], `${wood}_leaves`)
    await this.fill([x - 1, 5, z - 1], [x + 1, 5, z + 1], `${wood}_leaves`)
    await this.fill([x, 0, z], [x, 4, z], `${wood}_log`)
  }

  has(cell, block) {
    return this.#stage.isBlock(this.at(...cell), block)
  }
}

function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)
}

class Stage {
  bridge = new Bridge()
  #plots = 0

  constructor(options = {}) {
    before(async () => {
      this.world = await startWorld({ flat: true, ...options })
    })
    after(() => this.world.stop())
  }

  /** A new plot, whose bots leave when the test ends. */
  plot(test) {
    const plot = new Plot(this, this.#plots++)
    test.after(() => this.bridge.leave(...plot.bots))
    return plot
  }

  /** A round trip to the server, after which the bot has all that was sent to it before. */
  caughtUp(name) {
    return this.bridge.ask(name, 'observe', { blocks: [], radius: 1 })
  }

  async count(name, item) {
    return Number(/Found (\d+)/.exec(await this.world.rcon(`clear ${name} ${item} 0`))?.[1] ?? 0)
  }

  /** Where the server has the bot, once it has heard of all the steps that the bot has made. */
  async position(name) {
    await this.caughtUp(name)
    const reply = await this.world.rcon(`data get entity ${name} Pos`)
    const [x, y, z] = /\[(.*)\]/.exec(reply)[1].split(',').map(Number.parseFloat)
    return { x, y, z }
  }

  async isBlock({ x, y, z }, block) {
    return /passed/.test(await this.world.rcon(`execute if block ${x} ${y} ${z} ${block}`))
  }
}

function assertDone(result) {
  assert.equal(result.status, 'done', result.text)
  return result.data
}

function assertFailed(result, code) {
  assert.deepEqual([result.status, result.data.code], ['failed', code], result.text)
  return result.data
}

module.exports = { Stage, assertDone, assertFailed, distance }
