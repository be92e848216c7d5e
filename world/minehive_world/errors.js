/** A reason not to start, worded for the person who started the world. */
class StartError extends Error {}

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

exports.StartError = StartError
exports.reportFault = reportFault
exports.cannotListen = cannotListen
