// What the game generates besides plain ground and leaves, and where. Anywhere else, somebody has put it there.

/**
 * @typedef {object} Habitat
 * @property {RegExp} [biomes] all, if not given
 * @property {number} [maxY]
 * @property {number} [reluctance] seconds of walking that it is worth to leave such a block alone
 */

/** @type {[RegExp, Habitat][]} */
const HABITATS = [
  [/^(packed_)?ice$/, { biomes: /(frozen_ocean|frozen_peaks|ice_spikes)$/ }],
  [/^blue_ice$/, { biomes: /frozen_ocean$/ }],
  [/^((brown|red)_mushroom_block|mushroom_stem)$/, { biomes: /(mushroom_fields|dark_forest|swamp)$/ }],
  [/_coral_block$/, { biomes: /warm_ocean$/ }],
  [/^bamboo$/, { biomes: /jungle$/ }],
  [/^((flowering_)?azalea|big_dripleaf)$/, { biomes: /lush_caves$/ }],
  [/^chorus_(plant|flower)$/, { biomes: /end_highlands$/ }],
  [
    /_wart_block$|^(magma_block|glowstone|shroomlight|bone_block)$/,
    { biomes: /(nether_wastes|soul_sand_valley|crimson_forest|warped_forest|basalt_deltas)$/ },
  ],
  [/^magma_block$/, { maxY: 50 }],
  // Geodes, fossils and the large veins of ore.
  [/^(amethyst_(block|cluster)|\w+_amethyst_bud)$/, { maxY: 40 }],
  [/^(bone|raw_iron|raw_copper)_block$/, { maxY: 50 }],
  [/^pointed_dripstone$/, { biomes: /dripstone_caves$/, reluctance: 5 }],
  [/^(cobweb|powder_snow)$/, { reluctance: 5 }],
  // A silverfish comes out.
  [/^infested_(stone|deepslate)$/, { reluctance: 30 }],
]

/** @type {(name: string) => Habitat[]} */
const habitatsOf = (name) => HABITATS.filter(([names]) => names.test(name)).map(([, habitat]) => habitat)

module.exports = { habitatsOf }
