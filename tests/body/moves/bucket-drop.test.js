const assert = require('node:assert/strict')
const { it } = require('node:test')
const { Trial, area, move } = require('./trial')

function onTower(height, options) {
  const trial = new Trial({ from: [0, height, 0], items: { water_bucket: 1 }, ...options })
  trial.land.fill([0, 0, 0], [0, height - 1, 0], 'stone')
  return trial
}

const isWet = (trial) => trial.land.terrain.at(1, 0, 0).water

for (const height of [4, 7, 10, 13]) {
  it(`pours water before it lands from ${height} blocks, and takes it back`, async () => {
    const trial = onTower(height)
    assert.deepEqual(await trial.arrivesAt([1, 0, 0]), [move('bucket-drop')])
    assert.ok(trial.wasPoured)
    assert.deepEqual([isWet(trial), trial.count('water_bucket')], [false, 1])
  })
}

it('pours and takes the water back though it is stopped as it falls', async () => {
  const trial = onTower(10)
  trial.onTick = () => trial.bot.entity.position.y < 8 && trial.task.stop(new Error('Stop'))
  await assert.rejects(trial.walkTo([1, 0, 0]), /Stop/)
  await trial.play(trial.task.sibling().sleep(2000))
  assert.deepEqual([trial.wasPoured, isWet(trial), trial.count('water_bucket')], [true, false, 1])
})

for (const [height, isCaught] of [
  [3, false],
  [4, true],
  [25, true],
  [70, true],
]) {
  it(`${isCaught ? 'catches' : 'spares the water on'} a fall of ${height} blocks that it did not plan`, async () => {
    const trial = new Trial({ from: [0, height, 0], items: { stick: 1, water_bucket: 1 } })
    await trial.play(trial.task.sleep(4000))
    assert.deepEqual([trial.wasPoured, trial.blockAt([0, 0, 0]), trial.count('water_bucket')], [isCaught, 'air', 1])
    assert.equal(trial.bot.heldItem.name, 'stick')
  })
}

for (const [name, make] of Object.entries({
  'without water': () => onTower(8, { items: { bucket: 1 } }),
  'further than it could fall if the server refused': () => onTower(14),
  'into a protected area': () => onTower(8, { areas: [area('protected', [-9, 0, -9], [9, 0, 9])] }),
  'in the Nether': () => {
    const trial = onTower(8)
    trial.bot.game.dimension = 'the_nether'
    return trial
  },
  'beside a torch': () => {
    const trial = onTower(8)
    trial.land.set([0, 0, 1], 'torch')
    return trial
  },
  'onto leaves': () => {
    const trial = onTower(8)
    trial.land.fill([-1, -1, -1], [1, -1, 1], 'oak_leaves')
    return trial
  },
})) {
  it(`does not jump ${name}`, async () => assert.equal(await make().pathTo([3, 0, 0]), null))
}
