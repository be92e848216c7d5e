// Every task ends with one outcome.

const BODY = '../../services/bot-runtime/minehive_runtime/body'

const assert = require('node:assert/strict')
const { it } = require('node:test')
const { DECLARED } = require('./bridge')
const { cheatingSkills, queries, skills } = require(`${BODY}/catalog`)
const { Runs } = require(`${BODY}/sandbox/runs`)
const { Failure, Task } = require(`${BODY}/core/task`)
const { RunningTasks } = require(`${BODY}/running-tasks`)

const MINUTE = 60_000
const newTask = () => new Task({ name: 'Ada' })
const forEver = (task) => () => task.wait(new Promise(() => {}))

it('tells what was achieved when the time runs out', async () => {
  const task = newTask()
  task.progress = () => ({ gained: 2 })
  const { status, data } = await new RunningTasks().perform(task, 1, forEver(task))
  assert.deepEqual([status, data], ['timed_out', { gained: 2, code: 'timed_out' }])
})

it('stops the tasks in hand, and none that has ended', async () => {
  const [running, ended, tasks] = [new RunningTasks(), newTask(), [newTask(), newTask()]]
  assert.deepEqual(await running.perform(ended, MINUTE, async () => 'Hi.'), { status: 'done', text: 'Hi.', data: {} })
  const outcomes = tasks.map((task) => running.perform(task, MINUTE, forEver(task)))
  running.stopAll(new Failure('disconnected', 'Gone.'))
  for (const { data } of await Promise.all(outcomes)) assert.equal(data.code, 'disconnected')
  assert.doesNotThrow(() => ended.check())
})

it('fails an answer to code that no longer runs', async () => {
  await assert.rejects(new Runs().advance(newTask(), { run: '1', value: null }), { code: 'disconnected' })
})

it('finds all that is declared and nothing else, and swaps in a cheat only on request', () => {
  assert.deepEqual(Object.keys({ ...skills, ...queries }).sort(), Object.keys(DECLARED).sort())
  assert.notEqual(cheatingSkills.go, skills.go)
})
