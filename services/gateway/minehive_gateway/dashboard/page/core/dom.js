// Views describe elements with `h`, and `patch` brings the page in line. Strings only ever become text nodes.

const SVG = 'http://www.w3.org/2000/svg'

/**
 * @typedef {Record<string, any>} Props attributes, and `key`, `style` (an object) and handlers such as `onclick`
 * @typedef {Sketch | Node | string | number | false | null | undefined | Child[]} Child
 */

class Sketch {
  /**
   * @param {string} selector
   * @param {Props} props
   * @param {Child[]} children
   */
  constructor(selector, props, children) {
    this.selector = selector
    this.props = props
    this.children = children
  }
}

/**
 * @param {string} selector a tag and its classes, such as `p.muted`
 * @param {...(Props | Child)} rest props may come first
 */
export function h(selector, ...rest) {
  const props = rest[0]?.constructor === Object ? /** @type {Props} */ (rest.shift()) : {}
  return new Sketch(selector, props, /** @type {Child[]} */ (rest))
}

/** @type {WeakMap<Node, {key: string, props: Props}>} */
const drawn = new WeakMap()

/**
 * Nodes that stay are kept and not moved, so focus, selection, scrolling and typed text survive.
 * @param {Element} parent
 * @param {Child} content
 */
export function patch(parent, content) {
  const before = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.key, node]))
  /** @type {Map<string, number>} */
  const seen = new Map()
  const nodes = flatten(content).map((child) => {
    if (child instanceof Node) return child
    const kind = child instanceof Sketch ? `${child.selector} ${child.props.key ?? ''}` : 'text'
    seen.set(kind, (seen.get(kind) ?? 0) + 1)
    const key = `${kind} ${seen.get(kind)}`
    return child instanceof Sketch ? element(child, key, before.get(key), parent) : text(child, key, before.get(key))
  })
  const kept = new Set(nodes)
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove()
  /** @type {Node | null} */
  let next = parent.firstChild
  for (const node of nodes) {
    if (node === next) next = node.nextSibling
    else parent.insertBefore(node, next)
  }
}

/**
 * @param {Child} child
 * @returns {(Sketch | Node | string)[]}
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten)
  if (child instanceof Sketch || child instanceof Node) return [child]
  return child === false || child === null || child === undefined || child === '' ? [] : [String(child)]
}

/**
 * @param {string} words
 * @param {string} key
 * @param {Node} node
 */
function text(words, key, node = document.createTextNode(words)) {
  if (node.nodeValue !== words) node.nodeValue = words
  drawn.set(node, { key, props: {} })
  return node
}

/**
 * @param {Sketch} sketch
 * @param {string} key
 * @param {Node | undefined} existing
 * @param {Element} parent
 */
function element({ selector, props, children }, key, existing, parent) {
  const node = /** @type {HTMLElement} */ (existing ?? create(selector, parent))
  const old = drawn.get(node)?.props ?? {}
  for (const name of Object.keys({ ...old, ...props })) {
    if (name !== 'key' && old[name] !== props[name]) setProp(node, name, props[name])
  }
  drawn.set(node, { key, props })
  patch(node, children)
  return node
}

/**
 * @param {string} selector
 * @param {Element} parent
 */
function create(selector, parent) {
  const [tag, ...classes] = selector.split('.')
  const isDrawing = tag === 'svg' || parent.namespaceURI === SVG
  const node = isDrawing ? document.createElementNS(SVG, tag) : document.createElement(tag)
  if (classes.length > 0) node.classList.add(...classes)
  return node
}

/**
 * @param {HTMLElement} node
 * @param {string} name
 * @param {any} value
 */
function setProp(node, name, value) {
  if (name.startsWith('on')) Reflect.set(node, name, value ?? null)
  else if (name === 'style') for (const [rule, to] of Object.entries(value ?? {})) node.style.setProperty(rule, to)
  else if (typeof value === 'boolean' && !name.startsWith('aria-')) node.toggleAttribute(name, value)
  else if (value === undefined || value === null) node.removeAttribute(name)
  else node.setAttribute(name, value)
}
