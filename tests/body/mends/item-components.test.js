const assert = require('node:assert/strict')
const { it } = require('node:test')
const minecraftData = require('minecraft-data')
const { createDeserializer } = require('minecraft-protocol')
const nbt = require('prismarine-nbt')
const loadRegistry = require('prismarine-registry')
const { Compiler } = require('protodef')
const {
  mendItemComponents,
} = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/item-components')

const text = (words) => [words.length, ...Buffer.from(words)]
const FLOAT = [0x3f, 0x80, 0, 0]
const EFFECT = [5, 1, 100, 0, 1, 1, 0]
const POTION = [1, 34, 0, 0]

/** Components as vanilla's stream codecs write them. */
const SAMPLES = {
  '1.20.6': { potion_contents: POTION, food: [4, ...FLOAT, 0, ...FLOAT, 1, ...EFFECT, ...FLOAT] },
  '1.21.1': { potion_contents: POTION, food: [4, ...FLOAT, 0, ...FLOAT, 1, 1, 9, 0, 0, 1, ...EFFECT, ...FLOAT] },
  '1.21.3': { custom_model_data: [77] },
  26.1: {
    instrument: [5],
    jukebox_playable: [3],
    provides_trim_material: [2],
    provides_banner_patterns: [0, ...text('minecraft:pattern_item/flower')],
    damage_resistant: [0, ...text('minecraft:is_fire')],
    blocks_attacks: [
      ...FLOAT,
      ...FLOAT,
      0,
      ...FLOAT,
      ...FLOAT,
      ...FLOAT,
      1,
      0,
      ...text('minecraft:bypasses_shield'),
      0,
      0,
    ],
    damage_type: [7],
    'chicken/variant': [0],
    'chicken/sound_variant': [0],
    'zombie_nautilus/variant': [0],
  },
}

function componentBytes({ types }, name, data) {
  const [id] = Object.entries(types.SlotComponentType[1].mappings).find(([, each]) => each === name)
  return [Number(id), ...data]
}

/** The names of the samples that this protocol reads to their very end. */
function readable(protocol, samples) {
  const compiler = new Compiler.ProtoDefCompiler()
  compiler.addTypes(require('minecraft-protocol/src/datatypes/compiler-minecraft'))
  compiler.addProtocol(protocol, ['handshaking', 'toServer'])
  nbt.addTypesToCompiler('big', compiler)
  const reader = compiler.compileProtoDefSync()
  return Object.keys(samples).filter((name) => {
    const bytes = Buffer.from(componentBytes(protocol, name, samples[name]))
    try {
      return reader.read(bytes, 0, 'SlotComponent').size === bytes.length
    } catch {
      return false
    }
  })
}

for (const [version, samples] of Object.entries(SAMPLES)) {
  it(`reads the components of ${version} that stock minecraft-data cannot`, () => {
    const data = minecraftData(version)
    assert.deepEqual(readable(structuredClone(data.protocol), samples), [])
    const registry = { version: data.version, protocol: structuredClone(data.protocol) }
    // Every bot mends the same schemas again.
    for (let bots = 0; bots < 2; bots++) mendItemComponents({ registry })
    assert.deepEqual(readable(registry.protocol, samples), Object.keys(samples))
  })
}

it("reaches minecraft-protocol's parser", () => {
  const registry = loadRegistry('1.21.1')
  mendItemComponents({ registry })
  const potion = [1, 9, 1, 0, ...componentBytes(registry.protocol, 'potion_contents', POTION)]
  const windowItems = Buffer.from([0x13, 0, 1, 2, ...potion, 7, 1, 0, 0, 0])
  const { params } = createDeserializer({ state: 'play', version: '1.21.1' }).parsePacketBuffer(windowItems).data
  assert.deepEqual(
    params.items.map(({ itemCount }) => itemCount),
    [1, 7],
  )
})
