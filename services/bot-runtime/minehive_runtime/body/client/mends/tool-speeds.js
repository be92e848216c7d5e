// Around 1.21, minecraft-data gives a speed of 1 to the tools of a material such as `leaves;mineable/hoe`, where each
// tool has its best speed among the parts. It also leaves out that a sword cuts cobweb.

const SWORD_ON_COBWEB = 15

/** @param {{registry: Bot['registry']}} bot */
function mendToolSpeeds({ registry }) {
  const { materials, itemsArray } = registry
  for (const [material, speeds] of Object.entries(materials)) {
    for (const [tool, speed] of material.split(';').flatMap((part) => Object.entries(materials[part]))) {
      speeds[tool] = Math.max(speed ?? 1, speeds[tool] ?? 1)
    }
  }
  for (const { id, name } of itemsArray) if (name.endsWith('_sword')) materials.coweb[id] = SWORD_ON_COBWEB
}

module.exports = { mendToolSpeeds }
