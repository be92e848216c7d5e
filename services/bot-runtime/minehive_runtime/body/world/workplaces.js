// The blocks that bots work at. They use anybody's, and take back those that they have put down.

const FURNACES = ['furnace', 'smoker', 'blast_furnace']
/** A bot stays at these while it works. */
const BENCHES = ['stonecutter', 'smithing_table', 'brewing_stand', 'anvil']
const WORKPLACES = ['crafting_table', ...FURNACES, ...BENCHES]

/** @param {string} name an anvil that use has chipped is still the same one */
const unworn = (name) => (name.endsWith('_anvil') ? 'anvil' : name)

/** @param {string} name */
const isWorkplace = (name) => WORKPLACES.includes(unworn(name))

module.exports = { BENCHES, FURNACES, isWorkplace, unworn }
