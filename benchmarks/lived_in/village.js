// Prints the blocks of a save's village, as JSON: node village.js SAVE X Z
// It shares no rule with the bots: whatever does not grow or lie about in a savanna counts as built.

const { Terrain } = require('../../world/minehive_world/terrain/terrain')
const { vanillaLand } = require('../../world/minehive_world/vanilla/land')

const RADIUS = 70
const [LOWEST, HIGHEST] = [60, 90]
const GROUND = /^(stone|granite|diorite|andesite|dirt|grass_block|gravel|sand|clay|bedrock|magma_block|\w+_ore)$/
const GROWTH = /^(\w+_leaves|\w*grass|glow_lichen|poppy|dandelion|sugar_cane|water|bubble_column)$/

const [folder, ...middle] = process.argv.slice(2)
const [middleX, middleZ] = middle.map(Number)
const terrain = new Terrain(vanillaLand({ folder, spawn: null }, null), null)
const nameAt = (x, y, z) => terrain.block(x, y, z).name
const isMade = (name) => name !== 'air' && !name.endsWith('_log') && !GROUND.test(name) && !GROWTH.test(name)

function isBuilt(x, y, z) {
  if (!nameAt(x, y, z).endsWith('_log')) return isMade(nameAt(x, y, z))
  const around = [-1, 1].flatMap((d) => [nameAt(x + d, y, z), nameAt(x, y + d, z), nameAt(x, y, z + d)])
  return around.some((name) => isMade(name) && name !== 'dirt_path')
}

const cells = []
for (let x = middleX - RADIUS; x <= middleX + RADIUS; x++) {
  for (let z = middleZ - RADIUS; z <= middleZ + RADIUS; z++) {
    const built = []
    for (let y = LOWEST; y <= HIGHEST; y++) if (isBuilt(x, y, z)) built.push(y)
    // With the block that bears it, and the rooms between floor and roof.
    for (let y = built[0] - 1; y <= built.at(-1); y++) {
      if (!GROWTH.test(nameAt(x, y, z))) cells.push([x, y, z, nameAt(x, y, z)])
    }
  }
}
console.log(JSON.stringify(cells))
