// Spares the start what the protocol's libraries would load or work out for nothing. Load this before them.

const Module = require('node:module')

const inProtocol = Module.createRequire(
  Module.createRequire(require.resolve('mineflayer')).resolve('minecraft-protocol'),
)

/** @param {string} name of a module that is then loaded only once one of its exports is used */
function putOff(name) {
  const file = inProtocol.resolve(name)
  if (require.cache[file]) return
  const standIn = Object.assign(new Module(file), { loaded: true, filename: file })
  /** @type {(_: object, key: string) => unknown} */
  function get(_, key) {
    if (require.cache[file] === standIn) delete require.cache[file]
    return inProtocol(name)[key]
  }
  standIn.exports = new Proxy({}, { get })
  require.cache[file] = standIn
}

// With Microsoft's own libraries it is a sixth of all that is loaded, and most bots have no account.
putOff('./client/microsoftAuth')

// The compiler indents the code that it writes anew at each depth, and nobody reads that code.
Object.getPrototypeOf(inProtocol('protodef').Compiler.ReadCompiler).prototype.indent = (/** @type {string} */ code) =>
  code
