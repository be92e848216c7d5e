// From 1.21.11, minecraft-data lists buckets of fish as food. They feed a nautilus, and a player who uses one pours it out.

/** @param {Bot} bot */
function mendFishBuckets({ registry }) {
  const foods = registry.foodsArray.filter(({ name }) => !name.endsWith('_bucket'))
  // Each bot has a shallow copy of the data, so the tables are replaced and not changed.
  Object.assign(registry, {
    foodsArray: foods,
    foods: Object.fromEntries(foods.map((food) => [food.id, food])),
    foodsByName: Object.fromEntries(foods.map((food) => [food.name, food])),
  })
}

module.exports = { mendFishBuckets }
