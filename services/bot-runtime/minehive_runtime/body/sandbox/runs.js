const { Failure } = require('../core/task')
const { Run } = require('./run')

/** The model's programs that one bot has under way. */
class Runs {
  /** @type {Map<string, Run>} */
  #byId = new Map()

  /**
   * Starts a program, or answers its last call. The result comes with its next call or its end.
   * @param {Task} task
   * @param {Orders.AdvanceCode} order
   */
  async advance(task, { run, program, value }) {
    if (program) this.#byId.set(run, new Run(task.body, program))
    const running = this.#byId.get(run)
    if (!running) throw new Failure('disconnected', `${task.body.name} left the game while the code ran.`)
    return running.advance(task, program ? undefined : { value })
  }

  /** @param {string} run */
  end(run) {
    this.#byId.get(run)?.end()
    this.#byId.delete(run)
  }

  endAll() {
    for (const run of this.#byId.keys()) this.end(run)
  }
}

exports.Runs = Runs
