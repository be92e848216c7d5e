// The blocks that bots work at. They use anybody's, and take back those that they have put down.

const FURNACES = ['furnace', 'smoker', 'blast_furnace']
/** A bot stays at these while it works. */
const BENCHES = ['stonecutter', 'smithing_table']
const WORKPLACES = ['crafting_table', ...FURNACES, ...BENCHES]

/** @param {string} name */
const isWorkplace = (name) => WORKPLACES.includes(name)

module.exports = { BENCHES, FURNACES, isWorkplace }
