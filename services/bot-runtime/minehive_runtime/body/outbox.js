/** @typedef {{kind: string, bot: string, [field: string]: unknown}} Frame */

/** Frames on their way to Python, in order. */
class Outbox {
  /** @type {Frame[]} */
  #frames = []
  #onBatch

  /** @param {(json: string) => unknown} onBatch */
  constructor(onBatch) {
    this.#onBatch = onBatch
  }

  get hasFrames() {
    return this.#frames.length > 0
  }

  /** @param {Frame} frame sent with the next batch */
  add(frame) {
    this.#frames.push(frame)
  }

  /** @param {Frame} frame sent without waiting for the tick */
  urgent(frame) {
    this.add(frame)
    queueMicrotask(() => this.hasFrames && this.flush())
  }

  flush() {
    const json = JSON.stringify(this.#frames.splice(0))
    // The bridge's promise rejects when Python is slow; the batch is delivered all the same.
    Promise.resolve(this.#onBatch(json)).catch(() => {})
  }
}

exports.Outbox = Outbox
