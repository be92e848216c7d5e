const { Vec3 } = require('vec3')
const { MIN_Y } = require('../game')
const { blockState } = require('./block-states')
const { emptyStates, uniformBiomes } = require('./chunk')

const LAYERS = ['bedrock', 'dirt', 'dirt', 'grass_block']

/** @returns {import('./terrain').Land} */
function flatLand() {
  const states = emptyStates()
  for (const [layer, name] of LAYERS.entries()) states.fill(blockState(name).id, layer * 256, (layer + 1) * 256)
  const ground = { states, biomes: uniformBiomes('plains') }
  return { spawn: new Vec3(0, MIN_Y + LAYERS.length, 0), hasOwnAnimals: true, generate: () => ground }
}

module.exports = { flatLand }
