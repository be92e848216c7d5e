const { Vec3 } = require('vec3')
const { bot } = require('./bot')
const { ask, connect, log } = require('./host')
const world = require('./world')

/** @typedef {(...args: any[]) => unknown} AnyFunction */

/**
 * Mindcraft's functions take the bot first. There is only one, so it may be left out.
 * @type {(work: AnyFunction) => AnyFunction}
 */
const afterBot =
  (work) =>
  (...args) =>
    work(...(args[0] === bot ? args.slice(1) : args))

/**
 * Sets the globals that a model's code sees.
 * @param {Parameters<typeof connect>[0]} host
 * @param {string[]} skillNames those that Python carries out
 * @param {string[]} withheld Python refuses such skills by itself; the functions that only read are shut here
 * @returns {import('../lint').Offered}
 */
function install(host, skillNames, withheld) {
  connect(host)
  const skills = skillNames.map((name) => {
    // Joined now: QuickJS joins with String.prototype.concat, which the code may replace.
    const fullName = `skills.${name}`
    return [name, afterBot(async (...args) => ask(fullName, ...args))]
  })
  /** @type {Record<string, object>} */
  const objects = {
    skills: { log: afterBot(log), ...Object.fromEntries(skills) },
    world: Object.fromEntries(Object.entries(world).map(([name, work]) => [name, afterBot(work)])),
    bot,
  }
  for (const name of withheld.filter((name) => !name.startsWith('skills.'))) {
    const [owner, member] = name.split('.')
    const get = () => {
      throw new Error(`${name} is blocked for this bot (blocked_actions).`)
    }
    Object.defineProperty(objects[owner], member, { get, enumerable: false, configurable: false })
  }
  Object.assign(globalThis, objects, {
    // Mindcraft's Vec3 can be called with and without `new`.
    Vec3: new Proxy(Vec3, { apply: (_target, _this, [x, y, z]) => new Vec3(x, y, z) }),
    log: afterBot(log),
    console: { log, info: log, warn: log, error: log },
  })
  return {
    globals: Object.getOwnPropertyNames(globalThis),
    members: Object.fromEntries(Object.entries(objects).map(([name, object]) => [name, Object.keys(object)])),
    promising: ['world.isClearPath', ...skillNames.map((name) => `skills.${name}`)],
  }
}

module.exports = { install }
