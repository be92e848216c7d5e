const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, area } = require('./moves/trial')

const BODY = '../../services/bot-runtime/minehive_runtime/body'
const { skills } = require(`${BODY}/reflexes/rescue`)
const { hazardOf } = require(`${BODY}/senses/hazards`)

const hazardIn = ({ bot, land }) => hazardOf(bot, land.terrain)

async function assertEscapes(trial, hazard) {
  assert.equal(hazardIn(trial), hazard)
  await trial.play(skills.escape(trial.task))
  assert.equal(hazardIn(trial), null)
}

for (const [block, hazard, top] of [
  ['cobweb', 'cobweb', 1],
  ['sweet_berry_bush[age=3]', 'berry_bush', 0],
  ['powder_snow', 'powder_snow', 1],
]) {
  it(`wades out of the middle of ${block} and breaks none, and goes round it afterwards`, async () => {
    const trial = new Trial({ movement: {}, items: { iron_sword: 1 } })
    trial.land.fill([-1, 0, -1], [1, top, 1], block)
    await assertEscapes(trial, hazard)
    trial.onTick = () => assert.equal(hazardIn(trial), null)
    for (const cell of [
      [-2, 0, 0],
      [0, 0, 2],
      [0, 0, -2],
    ])
      await trial.arrivesAt(cell)
    assert.equal(trial.count(block.split('[')[0]), 0)
  })
}

it('wades to the side that has neither lava nor a drop', async () => {
  const trial = new Trial()
  trial.land.fill([-2, -9, -2], [2, -1, 2], 'air').fill([-2, -1, 0], [1, -1, 0], 'stone').set([1, 0, 0], 'lava')
  trial.land.fill([-1, 0, 0], [0, 0, 0], 'cobweb')
  await assertEscapes(trial, 'cobweb')
  assert.deepEqual(trial.bot.entity.position.floored().toArray(), [-2, 0, 0])
})

it('digs itself free in a pit of powder snow, and then finds its way out', async () => {
  const trial = new Trial({ from: [0, -3, 0], movement: {} })
  trial.land.fill([-2, -3, -2], [2, -1, 2], 'powder_snow').fill([3, -3, -2], [5, -1, 2], 'dirt')
  await assertEscapes(trial, 'powder_snow')
  await trial.arrivesAt([6, 0, 0])
})

it('says why it stays caught where it may break nothing', async () => {
  const trial = new Trial({ from: [0, -1, 0], areas: [area('protected', [0, -1, 0], [0, -1, 0])] })
  trial.land.set([0, -1, 0], 'cobweb')
  await assert.rejects(trial.play(skills.escape(trial.task)), /cobweb at 0, -1, 0, which is in a protected area/)
})

it('steps out of a block that its head is in, or else digs it', async () => {
  const trial = new Trial()
  trial.land.set([0, 1, 0], 'dirt')
  await assertEscapes(trial, 'buried')
  assert.equal(trial.blockAt([0, 1, 0]), 'dirt')
  const walledIn = new Trial()
  walledIn.land.fill([-3, 0, -3], [3, 1, 3], 'dirt')
  await assertEscapes(walledIn, 'buried')
  assert.equal(walledIn.blockAt([0, 1, 0]), 'air')
})

it('is not buried while it sleeps under a low ceiling', () => {
  const trial = new Trial({ from: [0, 0.6875, 0] })
  trial.land.set([0, 2, 0], 'stone')
  trial.bot.isSleeping = true
  assert.equal(hazardIn(trial), null)
})
