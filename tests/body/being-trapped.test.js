// What a bot tells the hive of its way out, where it would put a torch, and whose spilled items are. No server.

const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { Vec3 } = require('vec3')
const { Trial, area } = require('./moves/trial')

const BODY = '../../services/bot-runtime/minehive_runtime/body'
const { findTrap } = require(`${BODY}/senses/trap`)
const { isAtUnlitWork } = require(`${BODY}/senses/work-light`)
const { claimSpilled, noteSpill } = require(`${BODY}/world/belongings/spills`)

/** A bot in a cell within a thick box of some block. */
function walledIn(block, { top = 2, ...options } = {}) {
  const trial = new Trial({ movement: {}, ...options })
  trial.land.fill([-1, -1, -1], [1, top, 1], block).fill([0, 0, 0], [0, 1, 0], 'air')
  return trial
}

describe('a bot', () => {
  it('is not trapped in the open, or behind a little stone', async () => {
    assert.equal(await findTrap(new Trial({ movement: {} }).task), null)
    assert.equal(await findTrap(walledIn('stone').task), null)
  })

  it('lacks dirt in a pit that it cannot dig, unless it has some', async () => {
    const inPit = (items) => {
      const trial = walledIn('bedrock', { items })
      trial.land.set([0, 2, 0], 'air')
      return findTrap(trial.task)
    }
    assert.ok((await inPit({})).lacks.dirt >= 2)
    assert.equal(await inPit({ dirt: 4 }), null)
  })

  it('lacks a pickaxe under much rock', async () => {
    const inRock = (items) => {
      const trial = new Trial({ movement: {}, items })
      trial.land.fill([-20, -1, -20], [20, 29, 20], 'stone').fill([0, 0, 0], [0, 1, 0], 'air')
      return findTrap(trial.task)
    }
    const { reason, pickaxes, blocks } = await inRock({})
    assert.deepEqual(
      [reason, pickaxes[0], blocks],
      ['it is 30 blocks down and has no pickaxe', 'stone_pickaxe', undefined],
    )
    assert.equal(await inRock({ stone_pickaxe: 1 }), null)
  })

  it('names the wild obsidian in its way, and the pickaxes for it', async () => {
    const trial = walledIn('bedrock')
    trial.land.fill([1, 0, 0], [1, 1, 0], 'obsidian')
    const { blocks, pickaxes } = await findTrap(trial.task)
    assert.deepEqual([blocks.length, pickaxes], [2, ['diamond_pickaxe', 'netherite_pickaxe']])
  })

  it('asks nobody to dig through a building or a protected area', async () => {
    assert.deepEqual(await findTrap(walledIn('oak_planks').task), {
      reason: 'there is no way out without breaking a building',
    })
    const areas = [area('protected', [-3, -3, -3], [3, 3, 3])]
    assert.deepEqual(await findTrap(walledIn('stone', { areas }).task), { reason: 'the place is in a protected area' })
    assert.deepEqual(await findTrap(walledIn('bedrock').task), {
      reason: 'no bot can get through the bedrock around it',
    })
  })
})

it('a digging bot would light a tunnel, but no shaft, and not beside its last torch', () => {
  const trial = walledIn('stone')
  const body = { ...trial.task.body, traits: { roams: true } }
  const wants = () => {
    body.memory.dugAt = performance.now()
    return isAtUnlitWork(body)
  }
  assert.equal(wants(), false)
  trial.land.fill([1, 0, 0], [1, 1, 0], 'air')
  assert.equal(wants(), true)
  body.memory.dugAt = -Infinity
  assert.equal(isAtUnlitWork(body), false)
  body.memory.lastTorch = new Vec3(5, 0, 0)
  assert.equal(wants(), false)
})

it("of what falls out of a player's furnace or chest, only the swarm's load is the swarm's", () => {
  const [position, world] = [{ x: 0, y: 0, z: 0 }, 'furnace']
  const claim = (world, name, count, x = 0.5) =>
    Boolean(claimSpilled(world, { place: new Vec3(x, 0.5, 0.5), at: performance.now() }, { name, count }, true))
  const load = { item: 'raw_iron', result: 'iron_ingot', count: 3, waiting: 2, fuel: 'coal', fuel_count: 1 }
  noteSpill({ world, position, block: 'furnace', load })
  assert.deepEqual(
    [claim(world, 'furnace', 1), claim(world, 'coal', 9), claim(world, 'coal', 1, 9)],
    [false, false, false],
  )
  assert.deepEqual([claim(world, 'raw_iron', 2, 2), claim(world, 'raw_iron', 2)], [true, false])
  noteSpill({ world: 'chest', position, block: 'chest', stored: { diamond: 3 } })
  assert.equal(claim('chest', 'diamond', 3), false)
})
