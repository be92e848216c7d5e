// The spec reporter, which also tells ./check how each test ended, and whether it played in real time.

const { writeFileSync } = require('node:fs')
const { relative } = require('node:path')
const { Readable } = require('node:stream')
const { spec } = require('node:test/reporters')
const { MARK } = require('./real-time')

async function* recorded(events) {
  const outcomes = []
  let last = {}
  for await (const event of events) {
    const { name, file = '', details, message, skip, todo } = event.data
    if (event.type === 'test:diagnostic' && message.startsWith(MARK)) {
      // It follows its test's result, and names the file to run: the test may be declared in another.
      Object.assign(last, { file: relative('', message.slice(MARK.length)), real_time: true })
      continue
    }
    if (event.type === 'test:pass' || event.type === 'test:fail') {
      last = { file: relative('', file), name, passed: event.type === 'test:pass', real_time: false }
      if (!skip && !todo && details.error?.failureType !== 'subtestsFailed') outcomes.push(last)
    }
    yield event
  }
  writeFileSync(process.env.TEST_OUTCOMES_FILE, outcomes.map((outcome) => `${JSON.stringify(outcome)}\n`).join(''))
}

module.exports = async function* report(events) {
  yield* Readable.from(recorded(events)).compose(new spec())
}
