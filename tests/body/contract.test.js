// tsc holds a skill to its declaration in Python. This needs the generated types, which ./check writes first.

const assert = require('node:assert/strict')
const { spawnSync } = require('node:child_process')
const { mkdtempSync, rmSync, writeFileSync } = require('node:fs')
const path = require('node:path')
const { it } = require('node:test')

const DEV = path.join(__dirname, '../../.dev')
const BODY = path.join(__dirname, '../../services/bot-runtime/minehive_runtime/body')

const SOUND = ['task.report(() => ({ gained: { dirt: args.position.x } }))', "task.failure('not_received', '')"]
const WRONG = [
  'args.postion',
  'task.report(() => ({ gained: 1 }))',
  'task.report(() => ({ gained: {}, dug: 1 }))',
  "task.report(() => ({}), () => ({ position: 'here' }))",
  "task.failure('no_fuel', '')",
  "new Failure('not_received', '')",
]

it('fails on a wrong argument, result or failure code, and on nothing else', (test) => {
  const folder = mkdtempSync(path.join(DEV, 'contract-'))
  test.after(() => rmSync(folder, { recursive: true }))
  const lines = [
    '// @ts-check',
    `const { Failure } = require(${JSON.stringify(path.join(BODY, 'core/task'))})`,
    "/** @type {Skill<'dig'>} */ exports.dig = async (task, args) => {",
    ...SOUND,
    ...WRONG,
    "return '' }",
  ]
  writeFileSync(path.join(folder, 'skill.js'), lines.join('\n'))
  const files = ['skill.js', path.join(BODY, 'contract.d.ts'), '../types/Args.d.ts', '../types/Reports.d.ts']
  // Only the file that asks for it is checked, which is quicker.
  const config = { extends: '../../tsconfig.json', compilerOptions: { checkJs: false }, files, include: [] }
  writeFileSync(path.join(folder, 'tsconfig.json'), JSON.stringify(config))

  const tsc = path.join(DEV, 'node_modules/typescript/bin/tsc')
  const { stdout } = spawnSync(process.execPath, [tsc], { cwd: folder, encoding: 'utf8' })
  const faulted = [...stdout.matchAll(/^skill\.js\((\d+),/gm)].map(([, line]) => lines[line - 1])
  assert.deepEqual([...new Set(faulted)], WRONG, stdout)
})
