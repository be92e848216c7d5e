// All that a body can be told to do or to find out, by name.

const { Failure } = require('./core/task')
const queries = require('./queries')
const targets = require('./queries/targets')
const reflexes = require('./reflexes')
const skills = require('./skills')
const cheats = require('./skills/cheats')

const QUERIES = { ...queries, ...targets }
const ACTS = { ...reflexes, ...skills }
const CHEATING_ACTS = { ...ACTS, ...cheats }

/** @typedef {(task: import('./core/task').Task, args: any) => Promise<string>} Work resolves to the result's sentence */

/**
 * @param {Record<string, Work>} table
 * @param {string} name
 */
function lookUp(table, name) {
  if (Object.hasOwn(table, name)) return table[name]
  throw new Failure('unknown', `There is no "${name}"; choose from ${Object.keys(table).join(', ')}.`)
}

/** @type {(name: string, cheat?: boolean) => Work} */
const actNamed = (name, cheat) => lookUp(cheat ? CHEATING_ACTS : ACTS, name)

/** @type {(name: string) => Work} */
const queryNamed = (name) => lookUp(QUERIES, name)

module.exports = { actNamed, queryNamed }
