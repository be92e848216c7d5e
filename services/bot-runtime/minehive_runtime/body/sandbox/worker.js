// The thread in which a model's code is linted and run, in QuickJS. The code's one way out is `call`.

const { readFileSync } = require('node:fs')
const { parentPort, receiveMessageOnPort, workerData } = require('node:worker_threads')
const { RELEASE_SYNC, newQuickJSWASMModuleFromVariant, newVariant } = require('quickjs-emscripten')
const { lint } = require('./lint')

/** QuickJS's own memory limit misses many small allocations. That of its WebAssembly memory holds. */
const MEMORY_PAGES = { initial: 256, maximum: 1024 }
const STACK_BYTES = 256 * 1024
const MAX_CALL_CHARACTERS = 200_000
const MAX_FAULT_CHARACTERS = 500
const GUEST_MODULES = ['index', 'host', 'blocks', 'entities', 'world', 'bot']

/** @type {{program: Orders.Program, answered: Int32Array}} */
const { program, answered } = workerData
const port = /** @type {import('node:worker_threads').MessagePort} */ (parentPort)

/** @param {import('./run').News} news */
const tell = (news) => port.postMessage(news)

/**
 * Blocks until the bots' thread has answered.
 * @param {string} name
 * @param {string} json the arguments
 * @returns {string} the Answer, as JSON
 */
function call(name, json) {
  if (json.length > MAX_CALL_CHARACTERS) return JSON.stringify({ error: `The arguments of ${name} are too long.` })
  tell({ kind: 'call', name, json })
  while (Atomics.exchange(answered, 0, 0) === 0) Atomics.wait(answered, 0, 0)
  return receiveMessageOnPort(port)?.message
}

/** The modules in guest/ and vec3, as one function that takes the host's and returns the names that they offer. */
function guestSource() {
  const paths = [['vec3', 'vec3'], ...GUEST_MODULES.map((name) => [`./${name}`, `./guest/${name}`])]
  const modules = paths.map(
    ([name, path]) => `'${name}'(module, require) {${readFileSync(require.resolve(path), 'utf8')}\n}`,
  )
  return `(call) => {
    const modules = {${modules.join()}}, loaded = {}
    const require = (name) => {
      if (!loaded[name]) modules[name]((loaded[name] = {}), require)
      return loaded[name].exports
    }
    return require('./index').install(call, ${JSON.stringify(program.skills)}, ${JSON.stringify(program.withheld)})
  }`
}

/** @param {any} thrown whatever the code threw, as QuickJS dumps it */
function describe(thrown) {
  // With no memory left for an error, QuickJS throws null.
  if (thrown === null || thrown === '') return 'The code threw null, or ran out of memory.'
  const line = /code\.js:(\d+)/.exec(thrown?.stack)?.[1]
  const what = thrown?.message ? `${thrown.name ?? 'Error'}: ${thrown.message}` : JSON.stringify(thrown)
  return `The code threw${line ? ` in line ${line}` : ''}: ${what}`.slice(0, MAX_FAULT_CHARACTERS)
}

/** @returns {Promise<import('./run').News>} how it ended. The engine is not tidied up, since it ends with the thread. */
async function main() {
  const engine = await newQuickJSWASMModuleFromVariant(
    newVariant(RELEASE_SYNC, { wasmMemory: new WebAssembly.Memory(MEMORY_PAGES) }),
  )
  const runtime = engine.newRuntime({ maxStackSizeBytes: STACK_BYTES })
  const vm = runtime.newContext()
  const host = vm.newFunction('call', (name, json) => vm.newString(call(vm.getString(name), vm.getString(json))))
  const install = vm.unwrapResult(vm.evalCode(guestSource(), 'guest.js'))
  const offered = vm.dump(vm.unwrapResult(vm.callFunction(install, vm.undefined, host)))

  const problems = lint(program.code, offered, program.withheld)
  if (problems.length > 0) return { kind: 'rejected', problems }

  tell({ kind: 'started' })
  const result = vm.evalCode(`(async () => {${program.code}\n})()`, 'code.js')
  if (result.error) return { kind: 'threw', text: describe(vm.dump(result.error)) }
  const { error } = runtime.executePendingJobs()
  const state = error ? /** @type {const} */ ({ type: 'rejected', error }) : vm.getPromiseState(result.value)
  if (state.type === 'rejected') return { kind: 'threw', text: describe(vm.dump(state.error)) }
  if (state.type === 'pending') return { kind: 'threw', text: 'The code awaits a promise that nothing resolves.' }
  return { kind: 'finished' }
}

main().then(tell)
