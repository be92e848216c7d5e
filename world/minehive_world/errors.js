/** A reason not to start, worded for the person who started the world. */
class StartError extends Error {}

/** A save that did not happen. The launcher reads its first words and its exit status. */
class SaveError extends Error {
  /** @param {NodeJS.ErrnoException} cause */
  constructor(cause) {
    const isFull = cause.code === 'ENOSPC' || cause.code === 'EDQUOT'
    super(`Cannot save the world: ${isFull ? 'the disk is full. Free some space' : cause.message}.`)
    this.exitStatus = isFull ? 28 : 3
  }
}

/**
 * @param {string} during
 * @param {unknown} error
 */
function reportFault(during, error) {
  console.error(`Practice world: error in ${during}:`, error)
}

/**
 * @param {NodeJS.ErrnoException} error
 * @param {{host: string, port: number, flag: string}} wanted
 */
function cannotListen(error, { host, port, flag }) {
  return new StartError(
    error.code === 'EADDRINUSE'
      ? `Port ${port} on ${host} is already in use. Stop what holds it, or choose another with ${flag}.`
      : `Cannot listen on ${host}:${port} (${error.code}). Check --host and ${flag}.`,
  )
}

module.exports = { SaveError, StartError, reportFault, cannotListen }
