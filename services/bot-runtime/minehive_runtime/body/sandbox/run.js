// One run of a model's code, seen from the bots' thread. The code has a thread of its own, so it can hold up nothing
// and can be ended at any moment, even within one of the engine's native loops.

const { on } = require('node:events')
const { Worker } = require('node:worker_threads')
const { Failure, Task } = require('../core/task')
const readings = require('./readings')

const START_MS = 20_000
/** How long the code may go on without calling any of our functions, and without awaiting a skill. */
const [COMPUTING_MS, SLICE_MS] = [5000, 30_000]
const MAX_OUTPUT = 4000
const UNFIT = 'The sandbox for code could not start, so no code was run.'
const ENDLESS = 'The code ran too long without awaiting a skill, and was ended. Is a loop endless?'

/**
 * @typedef {{value?: unknown, error?: string}} Answer
 * @typedef {{kind: 'started' | 'finished'}
 *   | {kind: 'rejected', problems: import('./lint').Problem[]}
 *   | {kind: 'threw', text: string}
 *   | {kind: 'call', name: string, json: string}} News
 */

/** @type {(code: 'threw' | 'rejected' | 'too_long' | 'no_sandbox', text: string) => Failure} no skill ends like this */
const failure = (code, text) => new Failure(/** @type {Reports.CommonCode} */ (code), text)

class Run {
  #output = ''
  #started = false
  /** The function that Python is carrying out. */
  #awaited = ''
  #sliceEnd = Infinity
  #answered = new Int32Array(new SharedArrayBuffer(4))
  #task
  #worker
  #news

  /**
   * @param {BotBody} body
   * @param {Orders.Program} program
   */
  constructor(body, program) {
    this.#task = new Task(body)
    this.#worker = new Worker(require.resolve('./worker'), {
      workerData: { program, answered: this.#answered },
      env: { NODE_PATH: process.env.NODE_PATH ?? '' },
      resourceLimits: { maxOldGenerationSizeMb: 256 },
    })
    this.#news = on(this.#worker, 'message', { close: ['exit'] })
  }

  /**
   * Lets the code go on until it ends, or calls a function that is Python's to carry out.
   * @param {Task} step its data become the output, and that call or what the lint found
   * @param {Answer} [answer] to the last such call
   */
  async advance(step, answer) {
    /** @type {object} */
    let data = {}
    this.#output = ''
    step.progress = () => ({ output: this.#output, ...data })
    if (this.#awaited.startsWith('skills.')) this.#beginSlice()
    if (answer) this.#answer(answer)
    for (;;) {
      const news = await step.wait(this.#task.wait(this.#next()))
      if (news.kind === 'finished') return 'The code has ended.'
      if (news.kind === 'threw') {
        data = { thrown: news.text }
        throw failure('threw', 'The code failed.')
      }
      if (news.kind === 'rejected') {
        data = { problems: news.problems }
        throw failure('rejected', 'The code was not run.')
      }
      if (news.kind !== 'call') {
        this.#started = true
        this.#beginSlice()
      } else if (!news.name.includes('.')) {
        this.#answer(await this.#task.wait(this.#serve(news.name, news.json)))
      } else {
        this.#awaited = news.name
        data = { call: news.name, json: news.json }
        return 'The code waits.'
      }
    }
  }

  end(why = new Failure('cancelled', 'The code was ended.', 'interrupted')) {
    this.#task.stop(why)
    this.#worker.terminate()
  }

  /** @returns {Promise<News>} */
  async #next() {
    const allowed = this.#started ? Math.min(COMPUTING_MS, this.#sliceEnd - performance.now()) : START_MS
    if (allowed <= 0) throw this.#overdue()
    const timer = setTimeout(() => this.end(this.#overdue()), allowed)
    try {
      return (await this.#news.next()).value[0]
    } catch (error) {
      this.#task.check()
      console.error(error)
      if (this.#started) throw failure('threw', 'The code used too much memory or called itself too deeply.')
      throw failure('no_sandbox', `${UNFIT} The runtime's log has the cause.`)
    } finally {
      clearTimeout(timer)
    }
  }

  /**
   * @param {string} name
   * @param {string} json
   * @returns {Promise<Answer>}
   */
  async #serve(name, json) {
    try {
      const args = JSON.parse(json)
      if (name !== 'log') return { value: await readings[name](this.#task, ...args) }
      this.#output = `${this.#output}${args[0]}\n`.slice(-MAX_OUTPUT)
      return {}
    } catch (error) {
      return { error: error instanceof Error ? error.message : String(error) }
    }
  }

  /** @param {Answer} answer */
  #answer(answer) {
    this.#worker.postMessage(JSON.stringify(answer))
    Atomics.store(this.#answered, 0, 1)
    Atomics.notify(this.#answered, 0)
  }

  #beginSlice() {
    this.#sliceEnd = performance.now() + SLICE_MS
  }

  #overdue() {
    if (this.#started) return failure('too_long', ENDLESS)
    return failure('no_sandbox', `${UNFIT} Is the machine overloaded?`)
  }
}

exports.Run = Run
