// The files of this folder run inside QuickJS, beside the model's code. They can require only each other and vec3.

/** @type {(name: string, json: string) => string} */
let call

/** @param {typeof call} host */
function connect(host) {
  call = host
}

/**
 * @param {string} name one of readings.js, or with a dot a function that Python carries out
 * @param {unknown[]} args
 * @returns {any}
 */
function ask(name, ...args) {
  const { value, error } = JSON.parse(call(name, JSON.stringify(args)))
  if (error) throw new Error(error)
  return value
}

/** @param {unknown[]} values */
function log(...values) {
  /** @param {any} value */
  const show = (value) =>
    value?.constructor === Object || Array.isArray(value) ? JSON.stringify(value) : String(value)
  ask('log', values.map(show).join(' ').slice(0, 4000))
}

module.exports = { ask, connect, log }
