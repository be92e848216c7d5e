/** Water, and the potions that witches use. `id` is the place in vanilla's registry, and one without ticks acts at once. */
const POTIONS = {
  water: { id: 0, effect: '', ticks: 0, colour: 0x385dc6 },
  fire_resistance: { id: 11, effect: 'fire_resistance', ticks: 3600, colour: 0xff9900 },
  swiftness: { id: 13, effect: 'speed', ticks: 3600, colour: 0x33ebff },
  slowness: { id: 16, effect: 'slowness', ticks: 1800, colour: 0x8bafe0 },
  water_breathing: { id: 22, effect: 'water_breathing', ticks: 3600, colour: 0x98dac0 },
  healing: { id: 24, effect: 'instant_health', ticks: 0, colour: 0xf82423 },
  harming: { id: 26, effect: 'instant_damage', ticks: 0, colour: 0xa9656a },
  poison: { id: 28, effect: 'poison', ticks: 900, colour: 0x87a363 },
  weakness: { id: 37, effect: 'weakness', ticks: 1800, colour: 0x484d48 },
}

/** @typedef {keyof typeof POTIONS} Potion */

module.exports = { POTIONS }
