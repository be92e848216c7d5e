// What a client is told about commands. It signs the arguments that this tree calls messages.

const [ROOT, LITERAL, ARGUMENT] = [0, 1, 2]
const [ANY_TEXT, MESSAGE, TARGETS, FIRST_NAME] = [1, 2, 3, 4]
const ALIASES_OF_MSG = ['tell', 'w']
const MESSAGE_ARGUMENT = 'message'

/** @type {(type: number, runs: boolean, children: number[], extraNodeData?: object, redirectNode?: number) => object} */
const node = (type, runs, children, extraNodeData, redirectNode) => ({
  flags: {
    command_node_type: type,
    has_command: Number(runs),
    has_redirect_node: Number(redirectNode !== undefined),
    has_custom_suggestions: 0,
    unused: 0,
  },
  children,
  redirectNode,
  extraNodeData,
})

/**
 * The commands that carry a message have vanilla's shape. Any other may be followed by any text.
 * @param {string[]} names
 */
function commandTree(names) {
  /** @param {string} name */
  function literal(name) {
    if (name === 'say') return node(LITERAL, false, [MESSAGE], { name })
    if (name === 'msg') return node(LITERAL, false, [TARGETS], { name })
    if (ALIASES_OF_MSG.includes(name)) return node(LITERAL, false, [], { name }, FIRST_NAME + names.indexOf('msg'))
    return node(LITERAL, true, [ANY_TEXT], { name })
  }
  const commands = names.map((_, i) => FIRST_NAME + i)
  const players = { unused: 0, onlyAllowPlayers: 1, onlyAllowEntities: 0 }
  const nodes = [
    node(ROOT, false, commands),
    node(ARGUMENT, true, [], { name: 'arguments', parser: 'brigadier:string', properties: 'GREEDY_PHRASE' }),
    node(ARGUMENT, true, [], { name: MESSAGE_ARGUMENT, parser: 'minecraft:message' }),
    node(ARGUMENT, false, [MESSAGE], { name: 'targets', parser: 'minecraft:entity', properties: players }),
    ...names.map(literal),
  ]
  return { nodes, rootIndex: 0 }
}

/**
 * @param {string} command without its slash
 * @returns {string | undefined} the part that is to be signed
 */
const messageIn = (command) => /^(?:say|(?:msg|tell|w) [^ []+(?:\[[^\]]*\])?) (.+)/s.exec(command)?.[1]

module.exports = { MESSAGE_ARGUMENT, commandTree, messageIn }
