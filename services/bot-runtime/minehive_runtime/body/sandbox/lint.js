// What can be seen to be wrong with code before it runs.

const acorn = require('acorn')
const walk = require('acorn-walk')
const { analyze } = require('eslint-scope')

const MAX_PROBLEMS = 5
/** Where a promise is dropped, or taken for its result. */
const NEEDS_AWAIT = /^(ExpressionStatement|VariableDeclarator|(Assignment|Unary|Binary|Logical)Expression)$/

/**
 * @typedef {{line: number, text: string, unknown?: string, known?: string[]}} Problem `known` are for a suggestion
 * @typedef {{globals: string[], members: Record<string, string[]>, promising: string[]}} Offered
 * @typedef {any} Node acorn's and eslint-scope's types for the same tree do not fit together
 */

/** @type {(node: Node, text: string) => Problem} */
const problem = (node, text) => ({ line: node.loc.start.line, text })

/** @type {(key: Node, computed: boolean) => string | undefined} */
const nameOf = (key, computed) => (computed ? key.value : (key.name ?? key.value))?.toString()

/**
 * @param {Node} tree
 * @returns {{free: Set<Node>, asynchronous: Set<Node>}} identifiers that the code does not declare, and those that
 * name an async function of its own
 */
function resolveNames(tree) {
  const { scopes, globalScope } = analyze(tree, { ecmaVersion: 2025, nodejsScope: true })
  /** @param {Node} definition */
  const isAsync = ({ node, type }) => type !== 'Parameter' && (node.async || node.init?.async)
  const references = scopes.flatMap((scope) => scope.references)
  return {
    free: new Set(globalScope?.through.map(({ identifier }) => identifier)),
    asynchronous: new Set(references.filter((use) => use.resolved?.defs.some(isAsync)).map((use) => use.identifier)),
  }
}

/**
 * @param {Node} tree
 * @param {Offered} offered
 * @param {string[]} withheld
 */
function inspect(tree, { globals, members, promising }, withheld) {
  const { free, asynchronous } = resolveNames(tree)
  /** @type {Problem[]} */
  const problems = [...free]
    .filter(({ name }) => !globals.includes(name))
    .map((node) => ({ ...problem(node, `${node.name} is not defined.`), unknown: node.name, known: globals }))

  /** @type {(object: Node, key: Node, computed: boolean) => void} */
  function checkMember(object, key, computed) {
    const member = nameOf(key, computed)
    if (!free.has(object) || !Object.hasOwn(members, object.name) || member === undefined) return
    const name = `${object.name}.${member}`
    if (withheld.includes(name)) problems.push(problem(key, `${name} is blocked for this bot (blocked_actions).`))
    else if (!members[object.name].includes(member)) {
      const all = Object.entries(members).flatMap(([owner, names]) => names.map((known) => `${owner}.${known}`))
      const known = all.filter((other) => !withheld.includes(other))
      problems.push({ ...problem(key, `There is no ${name}.`), unknown: name, known })
    }
  }

  /** @param {Node} callee */
  const calledName = (callee) =>
    free.has(callee.object)
      ? `${callee.object.name}.${nameOf(callee.property, callee.computed)}`
      : (callee.name ?? 'the async function')

  /** @type {(work: Node) => boolean} whether calling it gives a promise */
  const promises = (work) =>
    promising.includes(calledName(work)) ||
    asynchronous.has(work) ||
    work.async ||
    (work.body?.type === 'CallExpression' && promises(work.body.callee))

  /** @type {(call: Node, parent: Node) => void} */
  function checkAwait(call, parent) {
    const { callee } = call
    if (callee.property?.name === 'forEach' && call.arguments.some(promises)) {
      problems.push(problem(callee, 'forEach does not await its function. Use for...of.'))
    } else if (promises(callee) && (parent.test === call || NEEDS_AWAIT.test(parent.type))) {
      problems.push(problem(callee, `await is missing before ${calledName(callee)}.`))
    }
  }

  walk.ancestor(tree, {
    MemberExpression: ({ object, property, computed }) => checkMember(object, property, computed),
    CallExpression: (call, _state, ancestors) => checkAwait(call, ancestors.at(-2)),
    ImportExpression: (node) => problems.push(problem(node, 'Nothing can be imported.')),
    VariableDeclarator(/** @type {Node} */ { id, init }) {
      for (const { key, computed } of id.properties ?? []) if (key) checkMember(init, key, computed)
    },
  })
  return problems
}

/**
 * @param {string} code the body of an async function
 * @param {Offered} offered
 * @param {string[]} withheld functions that exist, but not for this bot
 * @returns {Problem[]} the first few, each once
 */
function lint(code, offered, withheld) {
  try {
    const tree = acorn.parse(code, {
      ecmaVersion: 2025,
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
      locations: true,
      ranges: true,
    })
    const told = new Set()
    const problems = inspect(tree, offered, withheld).sort((a, b) => a.line - b.line)
    return problems.filter(({ text }) => !told.has(text) && told.add(text)).slice(0, MAX_PROBLEMS)
  } catch (error) {
    if (error instanceof RangeError) return [{ line: 1, text: 'The code is nested too deeply.' }]
    if (!(error instanceof SyntaxError)) throw error
    const { loc, message } = /** @type {Node} */ (error)
    return [{ line: loc.line, text: `Syntax error: ${message.replace(/ \(\d+:\d+\)$/, '')}.` }]
  }
}

module.exports = { lint }
