const assert = require('node:assert/strict')
const { it } = require('node:test')
const loadBlock = require('prismarine-block')
const loadRegistry = require('prismarine-registry')
const { mendToolSpeeds } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/tool-speeds')
const { tagged } = require('../../../world/minehive_world/protocol/tags')

it("gives each tool its speed on every block of vanilla's mineable tags, which stock minecraft-data does not", () => {
  const registry = loadRegistry('1.21.4')
  const Block = loadBlock(registry)
  const ms = (block, tool) =>
    Block.fromStateId(block.defaultState, 0).digTime(registry.itemsByName[tool]?.id, false, false, false)
  const slow = () =>
    ['axe', 'hoe', 'shovel'].flatMap((tool) =>
      [...tagged('block', `mineable/${tool}`)]
        .map((id) => registry.blocks[id])
        .filter((block) => block.hardness > 0 && ms(block, `iron_${tool}`) > block.hardness * 250 + 50),
    )
  const { cobweb } = registry.blocksByName
  assert.deepEqual([slow().length, ms(cobweb, 'iron_sword')], [22, 6000])
  mendToolSpeeds({ registry })
  assert.deepEqual([slow(), ms(cobweb, 'iron_sword')], [[], 400])
})
