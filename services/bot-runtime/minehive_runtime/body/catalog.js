// All that a body can be told to do or to find out: what the modules of these folders export as `skills` or `queries`.

const { readdirSync } = require('node:fs')
const path = require('node:path')
const { cheats } = require('./skills/cheats')

const FOLDERS = ['senses', 'skills', 'reflexes', 'queries'].map((name) => path.join(__dirname, name))

const modules = FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.js'))
    .map((file) => require(path.join(folder, file))),
)

/** @type {Record<string, (task: Task, args: object) => Promise<string>>} */
const skills = Object.assign({}, ...modules.map((each) => each.skills))
/** @type {typeof skills} */
const cheatingSkills = Object.assign({}, skills, cheats)
/** @type {Record<string, (task: Task, args: object) => Promise<object>>} */
const queries = Object.assign({}, ...modules.map((each) => each.queries))

module.exports = { cheatingSkills, queries, skills }
