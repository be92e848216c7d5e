const { Failure, Task } = require('./task')

/**
 * A skill's task, which holds it to its declaration.
 * @template Result
 * @template Code
 * @template Arguments
 */
class SkillTask extends Task {
  /**
   * Sets the result's data. A skill does so early, so that any ending tells what was achieved.
   * @template {Result} Told
   * @param {() => Told & Record<Exclude<keyof Told, keyof Result>, never>} achieved
   * @param {() => {[Name in keyof Arguments]?: Arguments[Name] | null} & Record<string, unknown> | null} [rest]
   *   After an interruption the skill is run again, with this merged into its arguments; null if it cannot go on.
   */
  report(achieved, rest) {
    this.progress = () => (rest && this.#isInterrupted() ? { ...achieved(), rest: rest() } : achieved())
  }

  /** @type {(code: Code | Reports.CommonCode, text: string) => Failure} */
  failure = (code, text) => new Failure(/** @type {Reports.CommonCode} */ (code), text)

  #isInterrupted() {
    try {
      this.check()
      return false
    } catch (reason) {
      return reason instanceof Failure && reason.status === 'interrupted'
    }
  }
}

exports.SkillTask = SkillTask
