// What the browser keeps between visits. Where storage is forbidden, it lasts until the page is closed.

/** @type {Map<string, string>} */
const unstored = new Map()

/** @param {string} name */
export function recall(name) {
  try {
    return unstored.get(name) ?? localStorage.getItem(`minehive.${name}`) ?? ''
  } catch {
    return ''
  }
}

/**
 * @param {string} name
 * @param {string} value nothing forgets it
 */
export function keep(name, value) {
  try {
    if (value) localStorage.setItem(`minehive.${name}`, value)
    else localStorage.removeItem(`minehive.${name}`)
  } catch {
    unstored.set(name, value)
  }
}
