// For `minehive doctor`: loads all that a body ever does, also what it puts off until it is first needed.
// It prints one line of JSON with the faults.

const { readdirSync, readFileSync } = require('node:fs')
const path = require('node:path')

/** These run in the sandbox, or in its thread. Only their packages are loaded here. */
const ELSEWHERE = /^sandbox[\\/](guest|worker)/
const PACKAGE = /\brequire\('([^.'][^']*)'\)/g

/** @type {Set<string>} */
const faults = new Set()

/** @param {unknown} error */
function note(error) {
  faults.add(String(error).split('\n')[0])
}

/** @param {string} name */
function load(name) {
  try {
    require(name)
  } catch (error) {
    note(error)
  }
}

// An ES module is imported in the background, so the report waits until nothing is left to do.
process.on('unhandledRejection', note)
process.once('beforeExit', () => console.log(JSON.stringify({ faults: [...faults] })))

load('./index')
for (const file of readdirSync(__dirname, { recursive: true, encoding: 'utf8' })) {
  if (!file.endsWith('.js')) continue
  const whole = path.join(__dirname, file)
  if (!ELSEWHERE.test(file)) load(whole)
  for (const [, name] of readFileSync(whole, 'utf8').matchAll(PACKAGE)) load(name)
}
