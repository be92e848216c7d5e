const { Failure } = require('../core/task')
const { Run } = require('./run')

/** @typedef {import('../index').Id} Id */

/** The model's programs that one bot has under way. */
class Runs {
  /** @type {Map<Id, Run>} */
  #byId = new Map()

  /**
   * Starts a program, or answers its last call. The result comes with its next call or its end.
   * @param {import('../core/task').Task} task
   * @param {import('../index').CodeOrder} order
   */
  async advance(task, { run, program, answer }) {
    if (program) this.#byId.set(run, new Run(task.body, program))
    const running = this.#byId.get(run)
    if (!running) throw new Failure('disconnected', `${task.body.name} left the game while the code ran.`)
    return running.advance(task, answer)
  }

  /** @param {Id} run */
  end(run) {
    this.#byId.get(run)?.end()
    this.#byId.delete(run)
  }

  endAll() {
    for (const run of this.#byId.keys()) this.end(run)
  }
}

exports.Runs = Runs
