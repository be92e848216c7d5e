/** @typedef {'walking' | 'searching' | 'digging' | 'collecting' | 'clicking'} Activity */

/** Where a task's seconds go. Each moment counts once: for the activity begun last, or for a fetch of drops around it. */
class Stopwatch {
  /** @type {Partial<Record<Activity, number>>} */
  #seconds = {}
  /** @type {Activity[]} */
  #begun = []
  #since = 0
  #now

  constructor(now = () => performance.now()) {
    this.#now = now
  }

  get seconds() {
    this.#book()
    return { ...this.#seconds }
  }

  /** @type {<T>(activity: Activity, work: () => Promise<T>) => Promise<T>} */
  async time(activity, work) {
    this.#book()
    this.#begun.push(activity)
    try {
      return await work()
    } finally {
      this.#book()
      this.#begun.splice(this.#begun.lastIndexOf(activity), 1)
    }
  }

  #book() {
    const now = this.#now()
    const activity = this.#begun.includes('collecting') ? 'collecting' : this.#begun.at(-1)
    if (activity) this.#seconds[activity] = (this.#seconds[activity] ?? 0) + (now - this.#since) / 1000
    this.#since = now
  }
}

module.exports = { Stopwatch }
