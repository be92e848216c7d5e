const assert = require('node:assert/strict')
const { test } = require('node:test')
const loadRegistry = require('prismarine-registry')
const { mendFishBuckets } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/fish-buckets')

const BUCKETS = ['cod_bucket', 'pufferfish_bucket', 'salmon_bucket', 'tropical_fish_bucket']

for (const version of ['1.21.11', '26.1']) {
  test(`on ${version} the stock data takes buckets of fish for food, and a bot does not`, () => {
    const registry = loadRegistry(version)
    mendFishBuckets({ registry })
    const gone = Object.keys(loadRegistry(version).foodsByName).filter((name) => !(name in registry.foodsByName))
    assert.deepEqual(gone.sort(), BUCKETS)
    assert.equal(registry.foods[registry.itemsByName.cod_bucket.id], undefined)
    assert.equal(registry.foodsByName.cod.foodPoints, 2)
  })
}
