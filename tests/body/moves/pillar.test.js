const assert = require('node:assert/strict')
const { it } = require('node:test')
const { cellsOf } = require('../made-up-land')
const { Trial, area, move } = require('./trial')

const pillar = move('pillar')

it('jumps and puts dirt under itself, for as long as it has some', async () => {
  const trial = new Trial({ items: { dirt: 2, cobblestone: 8 } })
  assert.equal(await trial.pathTo([0, 3, 0]), null)
  assert.deepEqual(await trial.arrivesAt([0, 2, 0]), [pillar, pillar])
  assert.deepEqual([trial.blockAt([0, 0, 0]), trial.blockAt([0, 1, 0]), trial.count('dirt')], ['dirt', 'dirt', 0])
})

it('climbs out of a mine on the rock that it digs', async () => {
  const trial = new Trial({ from: [0, -8, 0], items: { stone_pickaxe: 1 }, movement: {} })
  trial.land.fill([0, -8, 0], [0, -7, 0], 'air')
  const pillars = (await trial.arrivesAt([0, -3, 0])).filter((made) => made === pillar)
  const laid = [...cellsOf([-1, -8, -1], [1, -4, 1])].filter((cell) => trial.blockAt(cell) === 'cobblestone')
  assert.ok(pillars.length > 0)
  assert.equal(laid.length, pillars.length)
})

it('leaves no block in a protected area', async () => {
  const trial = new Trial({ items: { dirt: 8 }, areas: [area('protected', [-4, -1, -4], [4, 4, 4])] })
  assert.equal(await trial.pathTo([0, 1, 0]), null)
})

it('on a site, keeps track of its scaffolds and keeps some for the way down', async () => {
  const trial = new Trial({ items: { dirt: 4 } })
  const site = trial.buildsOn([1, 0, 0], [4, 6, 4], 2)
  assert.equal(await trial.pathTo([0, 3, 0]), null)
  await trial.arrivesAt([0, 2, 0])
  assert.equal(site.standingScaffolds(trial.land.terrain).length, 2)
})
