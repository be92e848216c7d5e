// Preloaded into Node, this sends every fetch to the stand-in at MINEHIVE_TEST_MICROSOFT in place of its real host.
const realFetch = globalThis.fetch
globalThis.fetch = (url, options) => realFetch(process.env.MINEHIVE_TEST_MICROSOFT + new URL(url).pathname, options)
